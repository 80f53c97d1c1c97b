#include "terrain/engine/drainage/hand.hpp"

#include <array>
#include <limits>

#include "terrain/engine/drainage/first_mark.hpp"
#include "terrain/engine/drainage/real_heights.hpp"

namespace quintet::terrain {
namespace {

/// Stream cells are marked with their heights, which then spread upstream.
template <class Real>
class HandPasses {
 public:
  HandPasses(FlowStore& flow, const ViewWindow& heights, const FillWindow<std::uint8_t>& streams,
             const Control& control)
      : flow_(flow),
        heights_(heights),
        streams_(streams),
        tiling_(flow.whole()),
        progress_(control, "measuring heights above streams", 2 * flow.whole().cells()) {}

  void run(const std::function<void(const Window&, std::span<double>)>& take) {
    RimGraph<Real> graph(tiling_.size());
    for (const Window& window : flow_.windows()) {
      for_each_marked_tile(window, [&](MarkedTile<Real>& worker, std::size_t tile,
                                       const GridView&) { graph[tile] = worker.rim(); });
    }
    resolve_marks(tiling_, graph);
    Scratch<double> above;
    for (const Window& window : flow_.windows()) {
      const Plane<double> plane{above.claim(window.shape.cells()), window};
      for_each_marked_tile(
          window, [&](MarkedTile<Real>& worker, std::size_t tile, const GridView& ground) {
            subtract(ground, worker.spread(graph[tile].stops), tiling_[tile], plane);
          });
      take(window, {above.data(), window.shape.cells()});
    }
  }

 private:
  static constexpr Real kNoStream = std::numeric_limits<Real>::quiet_NaN();

  template <class Work>
  void for_each_marked_tile(const Window& window, Work work) {
    const GridView heights = heights_(window);
    const Plane<std::uint8_t> streams{flags_.claim(window.shape.cells()), window};
    streams_(window, streams.values);
    const FlowPart part = flow_.read(window);
    const auto mark = [&](MarkedTile<Real>& worker, std::size_t number) {
      const Window tile = tiling_[number];
      const GridView ground = heights.part({relative_to(window, tile.origin), tile.shape});
      worker.load(part, tile);
      std::array<Real, kTileSide> line{};
      for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
        load_reals(ground, {row, 0}, tile.shape.columns, line.data());
        const std::uint8_t* flags = streams.row_of(tile, row);
        const std::uint8_t* codes = part.plane().row_of(tile, row);
        for (std::uint64_t i = 0; i < tile.shape.columns; ++i) {
          if (flags[i] != 0 && codes[i] != kFlowNoData) worker.mark({offset_at(row, i), line[i]});
        }
      }
      work(worker, number, ground);
    };
    tiling_.for_each_in<MarkedTile<Real>>(window, progress_, mark, tiling_, kNoStream);
  }

  static void subtract(const GridView& ground, const Real* bases, const Window& tile,
                       Plane<double> plane) {
    using Wide = std::common_type_t<Real, double>;
    std::array<Real, kTileSide> line{};
    for (std::uint64_t row = 0; row < tile.shape.rows; ++row) {
      load_reals(ground, {row, 0}, tile.shape.columns, line.data());
      const Real* base = bases + offset_at(row, 0);
      double* above = plane.row_of(tile, row);
      for (std::uint64_t i = 0; i < tile.shape.columns; ++i) {
        // Two equal infinities are level with each other.
        above[i] = line[i] == base[i] ? 0 : static_cast<double>(Wide{line[i]} - Wide{base[i]});
      }
    }
  }

  FlowStore& flow_;
  const ViewWindow& heights_;
  const FillWindow<std::uint8_t>& streams_;
  Tiling tiling_;
  ProgressMeter progress_;
  Scratch<std::uint8_t> flags_;
};

}  // namespace

void measure_hand(FlowStore& flow, const ViewWindow& heights,
                  const FillWindow<std::uint8_t>& streams,
                  const std::function<void(const Window&, std::span<double>)>& take,
                  const Control& control) {
  with_real_for(heights({{}, {1, 1}}).encoding().type, [&]<class Real>(Real) {
    HandPasses<Real>(flow, heights, streams, control).run(take);
  });
}

}  // namespace quintet::terrain
