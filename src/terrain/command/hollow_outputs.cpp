#include "terrain/command/hollow_outputs.hpp"

#include <optional>
#include <utility>

#include "terrain/gis/outlines.hpp"

namespace quintet::cli {

Printable hollows_csv(const SharedHollows& rows) {
  return Printable::streamed([rows](Output& output) {
    std::string line = study::csv_header(study::HollowRows::columns());
    for (std::size_t id = 1; id <= rows->size(); ++id) {
      output.write(std::exchange(line, study::csv_row(rows->values(id))));
    }
    // The printer ends the last line itself.
    output.write(std::string_view(line).substr(0, line.size() - 1));
  });
}

Json hollows_json(const SharedHollows& rows) {
  return Json::raw(Printable::streamed([rows](Output& output) {
    const std::vector<study::Column> columns = study::HollowRows::columns();
    const auto write = [&]<class Value>(const Value& value) {
      if constexpr (std::is_same_v<Value, std::monostate>) {
        Json().write_to(output);
      } else {
        Json(value).write_to(output);
      }
    };
    output.write("[");
    for (std::size_t id = 1; id <= rows->size(); ++id) {
      const std::vector<study::Value> values = rows->values(id);
      output.write(id > 1 ? ",{" : "{");
      for (std::size_t i = 0; i < columns.size(); ++i) {
        output.write(i > 0 ? ",\"" : "\"");
        output.write(columns[i].name);
        output.write("\":");
        std::visit(write, values[i]);
      }
      output.write("}");
    }
    output.write("]");
  }));
}

void write_hollow_labels(const study::HollowRows& rows, raster::Output& file) {
  file.write({{}, rows.placement.shape},
             [&](const terrain::Window& part, const raster::TakeCells& take) {
               std::vector<std::uint32_t> ids(part.shape.cells());
               rows.hollows.label(part, ids);
               take({ids.data(), part.shape, {terrain::CellType::uint32, std::uint32_t{0}}});
             });
}

void write_hollow_features(const study::HollowRows& rows, raster::VectorOutput& file,
                           std::uint64_t memory, const Control& control) {
  std::optional<raster::Outlines> outlines;
  if (file.wants_geometry()) {
    outlines.emplace(memory, control);
    const auto trace = [&](const terrain::Window& window, std::span<const std::uint32_t> ids) {
      outlines->add(window, ids.data(), window.shape.columns);
    };
    rows.for_each_window(trace, control);
  }
  for (std::uint32_t id = 1; id <= rows.size(); ++id) {
    control.throw_if_cancelled();
    file.write({rows.values(id), outlines ? outlines->of(id) : study::Geometry{}});
  }
}

}  // namespace quintet::cli
