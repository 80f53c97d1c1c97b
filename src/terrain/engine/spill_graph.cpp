#include "terrain/engine/spill_graph.hpp"

#include <tuple>

#include "quintet/error.hpp"
#include "terrain/engine/geometry.hpp"

namespace quintet::terrain {
namespace {

std::vector<RimSegment> segments_of(std::span<const SpillGraph> parts, Side side) {
  std::vector<RimSegment> segments;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (!parts[part].sides[side].empty()) segments.push_back(segment_of(parts[part], side, part));
  }
  std::sort(segments.begin(), segments.end(), [](const RimSegment& a, const RimSegment& b) {
    return std::tie(a.line, a.begin) < std::tie(b.line, b.begin);
  });
  return segments;
}

}  // namespace

std::uint64_t line_of(const Window& window, Side side) {
  if (is_horizontal(side)) return side == kTop ? window.origin.row : end_row(window);
  return side == kLeft ? window.origin.column : end_column(window);
}

Window bounds_of(std::span<const SpillGraph> parts) {
  Cell first = parts.front().window.origin;
  Cell end;
  for (const SpillGraph& part : parts) {
    first = {std::min(first.row, part.window.origin.row),
             std::min(first.column, part.window.origin.column)};
    end = {std::max(end.row, end_row(part.window)), std::max(end.column, end_column(part.window))};
  }
  return {first, {end.row - first.row, end.column - first.column}};
}

SpillGraph SpillGraphJoin::join(std::span<const SpillGraph> parts, Shape whole, bool diagonals) {
  std::uint64_t nodes = 0;
  std::size_t most_links = 0;
  first_nodes_.assign(1, 0);
  for (const SpillGraph& part : parts) {
    nodes += part.terminal_count;
    if (nodes >= kNoNode) throw LimitError("too many tiles to join at once; join them as a tree");
    first_nodes_.push_back(static_cast<Node>(nodes));
    most_links += part.forest.size() + 3 * (part.sides[kBottom].size() + part.sides[kRight].size());
  }
  BasinGraph<std::uint64_t> graph;
  graph.reset(static_cast<Node>(nodes), most_links);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const auto& link : parts[part].forest) {
      graph.link(node_of(part, link.a), node_of(part, link.b), link.level);
    }
  }
  link_seams(parts, kBottom, kTop, diagonals, graph);
  link_seams(parts, kRight, kLeft, diagonals, graph);

  SpillGraph joined{bounds_of(parts)};
  keep_rim(parts, whole, graph, joined);
  joined.forest = graph.reduce();
  joined.terminal_count = graph.terminal_count();
  anchors_.assign(graph.anchors().begin(), graph.anchors().end());
  anchor_levels_.assign(graph.anchor_levels().begin(), graph.anchor_levels().end());
  return joined;
}

void SpillGraphJoin::link_seams(std::span<const SpillGraph> parts, Side near, Side far,
                                bool diagonals, BasinGraph<std::uint64_t>& graph) const {
  const std::vector<RimSegment> fars = segments_of(parts, far);
  auto first = fars.begin();
  for (const RimSegment& segment : segments_of(parts, near)) {
    while (first != fars.end() &&
           std::tie(first->line, first->end) < std::tie(segment.line, segment.begin)) {
      ++first;
    }
    for (auto other = first;
         other != fars.end() && other->line == segment.line && other->begin <= segment.end;
         ++other) {
      for_each_touching_pair(segment, *other, diagonals, [&](const RimCell& a, const RimCell& b) {
        graph.link(node_of(segment.part, a.terminal), node_of(other->part, b.terminal),
                   std::max(a.key, b.key));
      });
    }
  }
}

void SpillGraphJoin::keep_rim(std::span<const SpillGraph> parts, Shape whole,
                              BasinGraph<std::uint64_t>& graph, SpillGraph& joined) const {
  const auto kept = [&](std::size_t part, RimCell cell) {
    if (cell.terminal != kNoNode) cell.terminal = graph.make_terminal(node_of(part, cell.terminal));
    return cell;
  };
  for (const Side side : kSides) {
    if (on_edge(joined.window, side, whole)) continue;
    joined.sides[side].reserve(length_of(joined.window, side));
    for (const RimSegment& segment : segments_of(parts, side)) {
      if (segment.line != line_of(joined.window, side)) continue;
      for (const RimCell& cell : parts[segment.part].sides[side]) {
        joined.sides[side].push_back(kept(segment.part, cell));
      }
    }
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const RimCell& query : parts[part].queries) joined.queries.push_back(kept(part, query));
  }
}

Levels SpillGraphJoin::levels_of(std::size_t part, const Levels& joined) const {
  Levels levels(first_nodes_[part + 1] - first_nodes_[part]);
  for (Node terminal = 0; terminal < levels.size(); ++terminal) {
    const Node node = node_of(part, terminal);
    levels[terminal] = level_from(joined, anchors_[node], anchor_levels_[node]);
  }
  return levels;
}

}  // namespace quintet::terrain
