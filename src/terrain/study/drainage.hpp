#pragma once

// What follows from flow directions on measured ground: sums, gauges, watersheds, streams and HAND.

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "terrain/engine/drainage/accumulation.hpp"
#include "terrain/engine/drainage/flow_store.hpp"
#include "terrain/engine/drainage/stream_network.hpp"
#include "terrain/study/flow_codes.hpp"
#include "terrain/study/ground.hpp"
#include "terrain/study/levels.hpp"

namespace quintet::study {

inline constexpr std::string_view kDefaultThreshold = "1km2";

/// A gauge after snapping, with all that drains through it.
struct Gauge {
  terrain::Cell cell;
  std::uint64_t cells = 0;
  double area = 0;
};

/// A stretch of stream from a source or a confluence down to the next confluence or its end.
struct StreamLink {
  std::uint64_t id = 0;                       ///< From 1, in the reading order of first cells.
  std::optional<std::uint64_t> downstream{};  ///< The link that it runs into.
  int order = 0;                              ///< Strahler's.
  double length = 0;                          ///< Along `cells`, on the ground.
  double area = 0;                            ///< What drains through its own last cell.
  /// Downstream, and on to the first cell of the next link, so that lines meet. A link of one cell
  /// that runs into none has that cell twice.
  std::vector<terrain::Cell> cells;
};

using terrain::into_array;
using terrain::TakeWindow;
using terrain::ViewWindow;

/// Works through the directions a window at a time. No result depends on the windows.
/// Each function throws InputError if the directions hold a loop.
class Drainage {
 public:
  /// `flow`'s codes, `ground` and `control` must outlive this.
  Drainage(terrain::FlowStore flow, const GroundSizes& ground, const Control& control);
  Drainage(terrain::FlowView flow, const GroundSizes& ground, const Control& control)
      : Drainage(terrain::FlowStore(flow, control), ground, control) {}
  Drainage(const Drainage&) = delete;
  Drainage& operator=(const Drainage&) = delete;

  /// The most graphs over the tiles' rims that it holds at once, which a plan for memory needs.
  static int rim_graphs(const GroundSizes& ground) { return ground.is_uniform() ? 1 : 2; }

  [[nodiscard]] const std::vector<terrain::Window>& windows() const { return flow_.windows(); }

  void require_no_loop() { settled_counts(); }

  void directions(FlowCodes codes, const TakeWindow<std::uint8_t>& take);

  /// How many cells drain through each cell, or 0 where there is no data.
  void counts(const TakeWindow<std::uint64_t>& take);

  /// The area that drains through each cell, or NaN where there is no data.
  void areas(const TakeWindow<double>& take);

  /// As `areas`, for weights in `units`. A weight with no data counts as 0.
  void sums(const ViewWindow& weights, notation::Units units, const TakeWindow<double>& take);

  /// Moves each point to the cell within `radius` that drains the most cells. On a map, and with
  /// no radius, it warns of a gauge that just misses a stream.
  std::vector<Gauge> gauges(std::span<const terrain::Cell> points, Extent radius);

  /// The first cell, in reading order, of those that drain the most cells.
  Gauge largest_outlet();

  /// Gives the labels of `terrain::watersheds`, and returns their count. On a map, it warns of a
  /// gauge whose watershed reaches the edge.
  std::uint32_t watersheds(std::span<const Gauge> gauges, const TakeWindow<std::uint32_t>& take);

  /// Finds the cells that drain at least `threshold`, and warns if there are none.
  /// Throws: LimitError if they take more than `memory`.
  terrain::StreamNetwork streams(Extent threshold, std::uint64_t memory = UINT64_MAX);

  /// Each stream cell's Strahler order, `kFlowNoData` where there is no data, and else 0.
  void orders(const terrain::StreamNetwork& streams, const TakeWindow<std::uint8_t>& take);

  /// Calls `take` for each link, in the order of their ids.
  void links(const terrain::StreamNetwork& streams,
             const std::function<void(const StreamLink&)>& take) const;

  /// Each cell's height above the first stream cell on its way, in `units`, or NaN.
  void hand(const terrain::StreamNetwork& streams, const ViewWindow& heights, notation::Units units,
            const TakeWindow<double>& take);

 private:
  std::vector<Gauge> snap(std::span<const terrain::Cell> points, Extent radius);
  const terrain::Accumulation<std::uint64_t>& settled_counts();
  const terrain::Accumulation<double>& settled_areas();
  /// Call this before making another graph, so that no more are held than `rim_graphs` says.
  void release_rim_graphs();
  void take_sums(const terrain::Accumulation<double>& sums, const TakeWindow<double>& take);
  [[nodiscard]] terrain::ProgressMeter meter(std::string_view task) const;

  terrain::FlowStore flow_;
  const GroundSizes& ground_;
  const Control& control_;
  std::optional<terrain::Accumulation<std::uint64_t>> counts_;
  std::optional<terrain::Accumulation<double>> areas_;  ///< Only if rows differ in area.
};

}  // namespace quintet::study
