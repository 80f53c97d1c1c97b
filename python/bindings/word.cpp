#include "quintet/word.hpp"

#include <algorithm>
#include <array>

#include "bindings.hpp"
#include "reasons.hpp"
#include "word/engine/wording.hpp"
#include "word/picture/descent.hpp"
#include "word/picture/turtle.hpp"
#include "word/text/explain.hpp"
#include "word/text/number.hpp"
#include "word/text/rules.hpp"
#include "word/text/slice.hpp"

namespace quintet::python {
namespace {

using word::Number;
using word::Sequence;
using MaybeText = std::optional<std::string>;

// Numbers cross in hexadecimal, since Python limits the length of decimal ones.

Number number_from(const nb::int_& value) {
  return Number(nb::cast<std::string>(value.attr("__format__")("x")), 16);
}

nb::object integer_from(const std::optional<Number>& number) {
  if (!number) return nb::none();
  return nb::handle(reinterpret_cast<PyObject*>(&PyLong_Type))(number->get_str(16), 16);
}

/// Python passes `math.inf` for the limit row, and an integer for any other.
word::Row row_from(nb::handle n) {
  return nb::isinstance<nb::int_>(n) ? word::Row(number_from(nb::int_(n))) : word::Row::limit();
}

Sequence prepare_sequence(MaybeText preset, MaybeText rules, MaybeText start, MaybeText coding) {
  return unlocked(1, [&](const Control& control) {
    return Sequence(notation::read_system({preset, rules, start, coding}, "", control.on_warning));
  });
}

/// Runs `query(row, k, control)` without the GIL.
template <class Query>
auto ask(nb::handle n, const nb::int_& k, const Query& query) {
  const word::Row row = row_from(n);
  const Number position = number_from(k);
  return unlocked(1, [&](const Control& control) { return query(row, position, control); });
}

std::string symbol_at(const Sequence& sequence, nb::handle n, const nb::int_& k) {
  return word::to_utf8(ask(n, k, [&](const auto&... given) { return sequence.symbol(given...); }));
}

std::string text_of_slice(const Sequence& sequence, const notation::Slice& slice,
                          const Control& control) {
  const Number least_bytes = slice.length * (1 + slice.separator.size());
  std::string text;
  const auto keep = [&](std::string_view piece) {
    // A slice that cannot fit must fail at once, and not after it has filled the memory.
    if (least_bytes > text.max_size()) throw std::bad_alloc();
    if (text.empty()) text.reserve(least_bytes.get_ui());
    text += piece;
  };
  notation::write_slice(sequence, slice, keep, control);
  return text;
}

std::string slice_at(const Sequence& sequence, nb::handle n, const nb::int_& k,
                     const nb::int_& length, const std::string& separator) {
  const notation::Slice slice{row_from(n), number_from(k), number_from(length), separator};
  return unlocked(1,
                  [&](const Control& control) { return text_of_slice(sequence, slice, control); });
}

std::string all_of_row(const Sequence& sequence, nb::handle n, const std::string& separator) {
  const word::Row row = row_from(n);
  return unlocked(1, [&](const Control& control) {
    return text_of_slice(sequence, notation::whole_row(sequence, row, separator, control), control);
  });
}

nb::dict counts_to(const Sequence& sequence, nb::handle n, const nb::int_& k) {
  nb::dict counts;
  for (const auto& [letter, count] :
       ask(n, k, [&](const auto&... given) { return sequence.count(given...); })) {
    counts[nb::cast(word::to_utf8(letter))] = integer_from(count);
  }
  return counts;
}

nb::object position_of(const Sequence& sequence, nb::handle n, const nb::int_& k,
                       std::string_view text) {
  const word::Letter letter = notation::parse_letter(text, "select");
  return integer_from(ask(n, k, [&](const word::Row& row, const auto&... rest) {
    return sequence.select(row, letter, rest...);
  }));
}

nb::object row_size(const Sequence& sequence, nb::handle n) {
  const word::Row row = row_from(n);
  return integer_from(
      unlocked(1, [&](const Control& control) { return sequence.size(row, control); }));
}

/// `k` is the position that `query` led to.
nb::bytes render_descent(const Sequence& sequence, const picture::Request& wanted, nb::handle n,
                         const nb::int_& k, std::string_view query) {
  constexpr std::array<std::string_view, 4> kQueryNames{"symbol", "slice", "count", "select"};
  const auto kind =
      static_cast<notation::Query>(std::ranges::find(kQueryNames, query) - kQueryNames.begin());
  const word::Row row = row_from(n);
  const Number position = number_from(k);
  const word::Descent descent =
      ask(n, k, [&](const auto&... given) { return sequence.descent(given...); });
  const notation::Trace trace = notation::trace_descent(sequence, row, position, descent);
  return render(
      wanted,
      [&](const Control&) {
        return notation::explain_query(kind, sequence.system(), trace, descent.row, position);
      },
      [&](const Control&) {
        return picture::draw_descent(trace, sequence.system(), position, wanted);
      });
}

std::string explain_row(const Sequence& sequence, nb::handle n) {
  const word::Row row = row_from(n);
  return unlocked(1, [&](const Control& control) {
    return notation::explain_length(sequence, row, sequence.size(row, control));
  });
}

nb::bytes render_turtle(const Sequence& sequence, const picture::Request& wanted, nb::handle n,
                        const nb::int_& k, const nb::int_& length, double degrees) {
  const notation::Slice slice{row_from(n), number_from(k), number_from(length), "",
                              number_from(length) == 0};
  const std::string drawn = unlocked(1, [&](const Control& control) {
    return picture::draw_turtle(sequence, slice, degrees, wanted, control);
  });
  return nb::bytes(drawn.data(), drawn.size());
}

}  // namespace

void bind_word(nb::module_& module) {
  module.def("split_position", [](std::string_view text) {
    const auto values = values_of({&text, 1}, notation::kPositionFields);
    return std::pair(std::string(values[0].view()), std::string(values[1].view()));
  });
  module.def("read_number", [](std::string text) {
    return integer_from(notation::parse_big_number(notation::Text(std::move(text))));
  });
  module.def("read_row", [](std::string text) {
    return integer_from(notation::parse_row(notation::Text(std::move(text))).number());
  });
  module.def("rules_file_text", [](const nb::bytes& bytes, const std::string& name) {
    return notation::rules_file_text({bytes.c_str(), bytes.size()}, name);
  });
  const auto optional = nb::arg().none();
  module.def("prepare", prepare_sequence, optional, optional, optional, optional);
  nb::class_<Sequence>(module, "Sequence")
      .def("symbol", symbol_at)
      .def("slice", slice_at)
      .def("row", all_of_row)
      .def("count", counts_to)
      .def("select", position_of)
      .def("size", row_size)
      .def("render_descent", render_descent)
      .def("explain_row", explain_row)
      .def("render_turtle", render_turtle);
}

}  // namespace quintet::python
