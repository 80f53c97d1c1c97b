#pragma once

#include <array>
#include <vector>

#include "terrain/engine/drainage/parts.hpp"
#include "terrain/engine/scratch.hpp"
#include "terrain/engine/tile_tree.hpp"

namespace quintet::terrain {

/// Fills a grid a window at a time, and gives each window the levels in its halo too. Those come
/// from the rims of its neighbours, so that no window is filled twice.
class FilledWindows {
 public:
  /// Reads the grid for the levels on the rims, unless it is one window. `read_sinks` may be null,
  /// and takes the place of the mask of the task's sinks. `progress` must outlive this.
  /// Requires: the task is a fill.
  FilledWindows(Task task, ViewWindow heights, FillWindow<std::uint8_t> read_sinks, Shape window,
                ProgressMeter& progress);

  /// How often making one of these, and then filling each window once, visits a cell.
  static std::uint64_t visits(const Task& task, Shape window);

  [[nodiscard]] const std::vector<Window>& windows() const { return windows_; }

  /// The result holds until the next call, and has no `sizes`.
  FilledPart fill(std::size_t window);

 private:
  /// The final levels of a window's terminals, and of each cell along its sides.
  struct Rim {
    Levels terminals;
    std::array<Levels, 4> sides;
  };

  Subgrid subgrid_of(std::size_t window, const GridView& heights);
  Subgrid traced_subgrid_of(std::size_t window, const GridView& heights);
  std::vector<Rim> find_rims(const std::function<Subgrid(std::size_t)>& subgrid_of);
  GridView flood_with_halo(std::size_t window, const Subgrid& subgrid, const GridView& heights);
  MaskView mark_sinks(std::size_t window, const Subgrid& subgrid, const GridView& heights);

  template <class Visit>
  void for_each_halo_level(const Window& window, Visit visit) const;

  Task task_;
  ViewWindow heights_;
  FillWindow<std::uint8_t> read_sinks_;
  Shape step_;
  std::vector<Window> windows_;
  ProgressMeter& progress_;
  std::vector<Rim> nodata_rims_;
  std::vector<Rim> rims_;
  Scratch<std::byte> levels_;
  Scratch<std::uint8_t> given_sinks_;
  std::vector<std::uint8_t> sinks_;
};

}  // namespace quintet::terrain
