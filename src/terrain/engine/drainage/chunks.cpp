#include "terrain/engine/drainage/chunks.hpp"

#include <algorithm>
#include <utility>

#include "terrain/engine/drainage/accumulation.hpp"
#include "terrain/engine/drainage/directions.hpp"
#include "terrain/engine/drainage/first_mark.hpp"
#include "terrain/engine/drainage/flat_graph.hpp"
#include "terrain/engine/drainage/real_heights.hpp"
#include "terrain/engine/drainage/watersheds.hpp"
#include "terrain/engine/packer.hpp"

namespace quintet::terrain {
namespace {

/// Any change to what the bytes mean needs new values here. A border's is its summary's plus 1.
enum ChunkFormat : std::uint64_t {
  kDirectionsFormat = 0x51'44'01'10,
  kCountsFormat = 0x51'44'01'20,
  kWeightsFormat = 0x51'44'01'30,
  kWatershedsFormat = 0x51'44'01'40,
};

struct ChunkHeader {
  Shape whole;
  Window window;
  std::uint64_t variant = 0;  ///< The cell type, or the count of gauges.
  std::uint64_t side = tile_side();
};

Tiling tiling_for(Shape whole, const Window& chunk, std::size_t array_size) {
  const Tiling tiling(whole);
  tiling.require_whole_tiles(chunk);
  require_one_a_cell(array_size, chunk.shape, "values");
  return tiling;
}

Tiling tiling_for(const FlowPart& chunk, std::size_t array_size) {
  require_one_a_cell(chunk.codes.size(), chunk.covered.shape, "directions");
  return tiling_for(chunk.whole, chunk.window, array_size);
}

/// The summaries of one join, which are checked to cover their grid once.
class Chunks {
 public:
  Chunks(std::span<const Summary> summaries, ChunkFormat format) : format_(format) {
    if (summaries.empty()) throw InputError("there are no summaries to join");
    for (const Summary& summary : summaries) {
      const auto header = bodies_.emplace_back(summary.bytes, format).take<ChunkHeader>();
      headers_.push_back(header);
      if (header.whole != first().whole || header.variant != first().variant ||
          header.side != tile_side()) {
        throw InputError("the summaries come from different tasks");
      }
    }
    const Tiling tiling(first().whole);
    std::vector<std::size_t> covers(tiling.size());
    for (const ChunkHeader& header : headers_) {
      for (const std::size_t tile : tiling.tiles_in(header.window)) ++covers[tile];
    }
    if (std::ranges::any_of(covers, [](std::size_t count) { return count != 1; })) {
      throw InputError("the summaries overlap or leave a gap");
    }
  }

  [[nodiscard]] const ChunkHeader& first() const { return headers_.front(); }

  /// Calls `take(tile, unpacker)` for every tile.
  template <class Take>
  void unpack(const Tiling& tiling, Take take) {
    for (std::size_t i = 0; i < headers_.size(); ++i) {
      for (const std::size_t tile : tiling.tiles_in(headers_[i].window)) take(tile, bodies_[i]);
    }
  }

  template <class Value>
  RimGraph<Value> rim_graph(const Tiling& tiling) {
    RimGraph<Value> graph(tiling.size());
    unpack(tiling, [&](std::size_t tile, Unpacker& body) {
      graph[tile] = {body.take_list<std::uint16_t>(), body.take_list<Stop<Value>>()};
    });
    return graph;
  }

  /// Each border holds a list for each of its tiles.
  template <class ListOf>
  [[nodiscard]] std::vector<Border> borders(const Tiling& tiling, ListOf list_of) const {
    std::vector<Border> packed;
    for (const ChunkHeader& header : headers_) {
      Packer packer;
      packer.put(std::uint64_t{format_ + 1}, header);
      for (const std::size_t tile : tiling.tiles_in(header.window)) packer.put_list(list_of(tile));
      packed.push_back({packer.seal()});
    }
    return packed;
  }

 private:
  ChunkFormat format_;
  std::vector<ChunkHeader> headers_;
  std::vector<Unpacker> bodies_;
};

/// Returns a list for each tile of the grid, of which only the chunk's are set.
template <class Item>
std::vector<std::vector<Item>> lists_in(const Border& border, ChunkFormat format,
                                        const Tiling& tiling, const Window& chunk) {
  Unpacker unpacker(border.bytes, format + 1);
  const auto header = unpacker.take<ChunkHeader>();
  if (header.whole != tiling.whole() || header.window != chunk || header.side != tile_side()) {
    throw InputError("the border belongs to another part of the grid");
  }
  std::vector<std::vector<Item>> lists(tiling.size());
  for (const std::size_t tile : tiling.tiles_in(chunk)) lists[tile] = unpacker.take_list<Item>();
  return lists;
}

template <class Value>
Summary pack_rims(ChunkFormat format, const ChunkHeader& header, const RimGraph<Value>& graph) {
  Packer packer;
  packer.put(format, header);
  for (const std::size_t tile : Tiling(header.whole).tiles_in(header.window)) {
    packer.put_list(graph[tile].stop_of_rim);
    packer.put_list(graph[tile].stops);
  }
  return {packer.seal()};
}

template <class Sum>
constexpr ChunkFormat kSumFormat = std::is_integral_v<Sum> ? kCountsFormat : kWeightsFormat;

template <class Sum>
Summary summarize_sums(const FlowPart& chunk, const Sum* weights, std::size_t size,
                       const Control& control) {
  RimGraph<Sum> graph(tiling_for(chunk, size).size());
  ProgressMeter progress(control, "summarizing", size);
  RimSums<Sum>::summarize(chunk, weights, graph, progress);
  return pack_rims(kSumFormat<Sum>, {chunk.whole, chunk.window}, graph);
}

template <class Sum>
std::vector<Border> join_sums(std::span<const Summary> summaries) {
  Chunks chunks(summaries, kSumFormat<Sum>);
  const Tiling tiling(chunks.first().whole);
  RimGraph<Sum> graph = chunks.rim_graph<Sum>(tiling);
  RimSums<Sum>::settle(tiling, graph);
  return chunks.borders(
      tiling, [&](std::size_t tile) { return RimSums<Sum>::inflows(tiling, graph, tile); });
}

template <class Sum>
void finish_sums(const FlowPart& chunk, const Border& border, std::span<Sum> values,
                 const Control& control) {
  const Tiling tiling = tiling_for(chunk, values.size());
  auto inflows = lists_in<Stop<Sum>>(border, kSumFormat<Sum>, tiling, chunk.window);
  ProgressMeter progress(control, "accumulating", values.size());
  RimSums<Sum>::finish(
      chunk, [&](std::size_t tile) { return std::move(inflows[tile]); }, values.data(), progress);
}

}  // namespace

Summary summarize_directions(const FilledPart& chunk, std::span<std::uint8_t> states,
                             const Control& control) {
  const Tiling tiling = tiling_for(chunk.whole, chunk.window, states.size());
  require_sizes(chunk.sizes, chunk.whole);
  const Shape covered = with_halo(chunk.window, chunk.whole).shape;
  const CellType type = chunk.heights.encoding().type;
  if (chunk.heights.shape() != covered || chunk.levels.shape() != covered ||
      chunk.levels.encoding().type != type) {
    throw InputError(
        "the heights and levels must be of one type, and cover the chunk and its halo");
  }
  ProgressMeter progress(control, "draining", states.size());
  Packer packer;
  packer.put(kDirectionsFormat,
             ChunkHeader{chunk.whole, chunk.window, static_cast<std::uint64_t>(type)});
  with_real_for(type, [&]<class Real>(Real) {
    std::vector<FlatSummary<Real>> flats(tiling.size());
    route_part<Real>(
        chunk, {states.data(), chunk.window}, progress,
        [&](std::size_t tile, FlatSummary<Real> flat) { flats[tile] = std::move(flat); });
    for (const std::size_t tile : tiling.tiles_in(chunk.window)) {
      packer.put(flats[tile].terminal_count);
      packer.put_list(flats[tile].rim);
      packer.put_list(flats[tile].passes);
      packer.put_list(flats[tile].crossings);
    }
  });
  return {packer.seal()};
}

std::vector<Border> join_directions(std::span<const Summary> summaries, const Control& control) {
  Chunks chunks(summaries, kDirectionsFormat);
  const Tiling tiling(chunks.first().whole);
  const auto type = static_cast<CellType>(chunks.first().variant);
  auto exits = with_real_for(type, [&]<class Real>(Real) {
    FlatGraph<Real> graph(tiling);
    chunks.unpack(tiling, [&](std::size_t tile, Unpacker& body) {
      control.throw_if_cancelled();
      graph.add(tile, {body.take<Node>(), body.take_list<Label>(), body.take_list<Pass<Real>>(),
                       body.take_list<Pass<Real>>()});
    });
    return graph.solve();
  });
  return chunks.borders(tiling, [&](std::size_t tile) { return std::move(exits[tile]); });
}

void finish_directions(Shape whole, const Window& chunk, const Border& border,
                       std::span<std::uint8_t> states, const Control& control) {
  const Tiling tiling = tiling_for(whole, chunk, states.size());
  if (std::ranges::max(states) >= kHaloCell) {
    throw InputError("these are not the states that were stored with the summary");
  }
  ProgressMeter progress(control, "draining", states.size());
  finish_part(tiling, chunk, lists_in<LevelExit>(border, kDirectionsFormat, tiling, chunk),
              {states.data(), chunk}, progress);
}

Summary summarize_counts(const FlowPart& chunk, const Control& control) {
  return summarize_sums<std::uint64_t>(chunk, nullptr, chunk.window.shape.cells(), control);
}

std::vector<Border> join_counts(std::span<const Summary> summaries) {
  return join_sums<std::uint64_t>(summaries);
}

void finish_counts(const FlowPart& chunk, const Border& border, std::span<std::uint64_t> counts,
                   const Control& control) {
  finish_sums(chunk, border, counts, control);
}

Summary summarize_weights(const FlowPart& chunk, std::span<const double> weights,
                          const Control& control) {
  return summarize_sums(chunk, weights.data(), weights.size(), control);
}

std::vector<Border> join_weights(std::span<const Summary> summaries) {
  return join_sums<double>(summaries);
}

void finish_weights(const FlowPart& chunk, const Border& border, std::span<double> weights,
                    const Control& control) {
  finish_sums(chunk, border, weights, control);
}

Summary summarize_watersheds(const FlowPart& chunk, std::span<const Cell> gauges,
                             const Control& control) {
  WatershedGraph graph(tiling_for(chunk, chunk.window.shape.cells()).size());
  ProgressMeter progress(control, "summarizing", chunk.window.shape.cells());
  summarize_basins(chunk, gauges, graph, progress);
  return pack_rims(kWatershedsFormat, {chunk.whole, chunk.window, gauges.size()}, graph);
}

std::vector<Border> join_watersheds(std::span<const Summary> summaries) {
  Chunks chunks(summaries, kWatershedsFormat);
  const Tiling tiling(chunks.first().whole);
  WatershedGraph graph = chunks.rim_graph<std::uint32_t>(tiling);
  if (chunks.first().variant == 0) number_basins(tiling, graph);
  resolve_marks(tiling, graph);
  return chunks.borders(tiling, [&](std::size_t tile) { return std::move(graph[tile].stops); });
}

void finish_watersheds(const FlowPart& chunk, const Border& border, std::span<std::uint32_t> labels,
                       const Control& control) {
  const Tiling tiling = tiling_for(chunk, labels.size());
  WatershedGraph graph;
  for (auto& stops :
       lists_in<Stop<std::uint32_t>>(border, kWatershedsFormat, tiling, chunk.window)) {
    graph.push_back({.stops = std::move(stops)});
  }
  ProgressMeter progress(control, "labelling watersheds", labels.size());
  label_basins(chunk, graph, labels.data(), progress);
}

}  // namespace quintet::terrain
