#pragma once

// The extension `quintet._core`: a thin and private layer, for which python/quintet checks and
// converts all arguments. `_core.pyi` lists what it holds.

#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/tuple.h>
#include <nanobind/stl/vector.h>

#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "common/text/fields.hpp"
#include "quintet/control.hpp"

namespace quintet::python {

namespace nb = nanobind;

/// Runs `work` without the GIL. Its `Control` runs Python's signal handlers whenever the calling
/// thread polls it, and cancels the work if one raises. Its warnings become Python's at the end.
/// Its progress goes to the bar that `quintet._diagnostics.progress_shown` has opened, if any.
void run_unlocked(unsigned threads, const std::function<void(const Control&)>& work);

/// `run_unlocked`, for work that has a result.
template <class Work>
auto unlocked(unsigned threads, const Work& work) {
  std::optional<decltype(work(Control()))> result;
  run_unlocked(threads, [&](const Control& control) { result.emplace(work(control)); });
  return *std::move(result);
}

/// The value of each of `fields`, from a text for each or from one text that holds them all.
std::vector<notation::Text> values_of(std::span<const std::string_view> texts,
                                      std::span<const notation::Field> fields);

void bind_terrain(nb::module_& module);
void bind_terrain_study(nb::module_& module);
void bind_terrain_cells(nb::module_& module);
void bind_terrain_shapes(nb::module_& module);
void bind_terrain_drain(nb::module_& module);
void bind_terrain_drain_chunks(nb::module_& module);
void bind_terrain_flood(nb::module_& module);
void bind_terrain_hollows(nb::module_& module);
void bind_terrain_maps(nb::module_& module);
void bind_puzzle(nb::module_& module);
void bind_lane(nb::module_& module);
void bind_tree(nb::module_& module);
void bind_word(nb::module_& module);
void bind_sorted(nb::module_& module);
void bind_generate(nb::module_& module);
void bind_reasons(nb::module_& module);

}  // namespace quintet::python
