#include "terrain/engine/outline.hpp"

#include <tuple>

#include "quintet/error.hpp"
#include "terrain/engine/geometry.hpp"
#include "terrain/engine/seam.hpp"

namespace quintet::terrain {
namespace {

std::vector<Stretch> stretches_of(std::span<const Outline> parts, Side side) {
  std::vector<Stretch> stretches;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    if (!parts[part].sides[side].empty()) stretches.push_back(stretch_of(parts[part], side, part));
  }
  std::sort(stretches.begin(), stretches.end(), [](const Stretch& a, const Stretch& b) {
    return std::tie(a.line, a.begin) < std::tie(b.line, b.begin);
  });
  return stretches;
}

}  // namespace

std::uint64_t line_of(const Window& window, Side side) {
  if (is_level(side)) return side == kTop ? window.origin.row : end_row(window);
  return side == kLeft ? window.origin.column : end_column(window);
}

Window bounds_of(std::span<const Outline> parts) {
  Cell first = parts.front().window.origin;
  Cell end;
  for (const Outline& part : parts) {
    first = {std::min(first.row, part.window.origin.row),
             std::min(first.column, part.window.origin.column)};
    end = {std::max(end.row, end_row(part.window)), std::max(end.column, end_column(part.window))};
  }
  return {first, {end.row - first.row, end.column - first.column}};
}

Outline Junction::join(std::span<const Outline> parts, Shape whole, bool corners) {
  std::uint64_t nodes = 0;
  std::size_t most_links = 0;
  first_nodes_.assign(1, 0);
  for (const Outline& part : parts) {
    nodes += part.terminal_count;
    if (nodes >= kNoNode) throw LimitError("too many tiles to join at once; join them as a tree");
    first_nodes_.push_back(static_cast<Node>(nodes));
    most_links += part.forest.size() + 3 * (part.sides[kBottom].size() + part.sides[kRight].size());
  }
  Graph<std::uint64_t> graph;
  graph.reset(static_cast<Node>(nodes), most_links);
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const auto& link : parts[part].forest) {
      graph.link(node_of(part, link.a), node_of(part, link.b), link.level);
    }
  }
  link_seams(parts, kBottom, kTop, corners, graph);
  link_seams(parts, kRight, kLeft, corners, graph);

  Outline joined{bounds_of(parts)};
  keep_contacts(parts, whole, graph, joined);
  joined.forest = graph.reduce();
  joined.terminal_count = graph.terminal_count();
  anchors_.assign(graph.anchors().begin(), graph.anchors().end());
  anchor_levels_.assign(graph.anchor_levels().begin(), graph.anchor_levels().end());
  return joined;
}

void Junction::link_seams(std::span<const Outline> parts, Side near, Side far, bool corners,
                          Graph<std::uint64_t>& graph) const {
  const std::vector<Stretch> fars = stretches_of(parts, far);
  auto first = fars.begin();
  for (const Stretch& stretch : stretches_of(parts, near)) {
    while (first != fars.end() &&
           std::tie(first->line, first->end) < std::tie(stretch.line, stretch.begin)) {
      ++first;
    }
    for (auto other = first;
         other != fars.end() && other->line == stretch.line && other->begin <= stretch.end;
         ++other) {
      for_each_touch(stretch, *other, corners, [&](const Contact& a, const Contact& b) {
        graph.link(node_of(stretch.part, a.terminal), node_of(other->part, b.terminal),
                   std::max(a.key, b.key));
      });
    }
  }
}

void Junction::keep_contacts(std::span<const Outline> parts, Shape whole,
                             Graph<std::uint64_t>& graph, Outline& joined) const {
  const auto kept = [&](std::size_t part, Contact contact) {
    if (contact.terminal != kNoNode) contact.terminal = graph.keep(node_of(part, contact.terminal));
    return contact;
  };
  for (const Side side : kSides) {
    if (on_edge(joined.window, side, whole)) continue;
    joined.sides[side].reserve(length_of(joined.window, side));
    for (const Stretch& stretch : stretches_of(parts, side)) {
      if (stretch.line != line_of(joined.window, side)) continue;
      for (const Contact& contact : parts[stretch.part].sides[side]) {
        joined.sides[side].push_back(kept(stretch.part, contact));
      }
    }
  }
  for (std::size_t part = 0; part < parts.size(); ++part) {
    for (const Contact& mark : parts[part].marks) joined.marks.push_back(kept(part, mark));
  }
}

Levels Junction::levels_of(std::size_t part, const Levels& joined) const {
  Levels levels(first_nodes_[part + 1] - first_nodes_[part]);
  for (Node terminal = 0; terminal < levels.size(); ++terminal) {
    const Node node = node_of(part, terminal);
    levels[terminal] = level_from(joined, anchors_[node], anchor_levels_[node]);
  }
  return levels;
}

}  // namespace quintet::terrain
