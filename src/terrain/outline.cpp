#include "terrain/outline.hpp"

#include <tuple>

#include "quintet/error.hpp"
#include "terrain/geometry.hpp"

namespace quintet::terrain {
namespace {

/// One side of one part, where it lies along its grid line.
struct Stretch {
  std::uint64_t line;
  std::uint64_t begin;
  std::uint64_t end;
  std::size_t part;
  const Contact* contacts;

  /// A wall anywhere past its ends.
  [[nodiscard]] Contact at(std::uint64_t position) const {
    return position >= begin && position < end ? contacts[position - begin] : Contact{};
  }
};

std::uint64_t start_of(const Window& window, Side side) {
  return is_level(side) ? window.origin.column : window.origin.row;
}

std::vector<Stretch> stretches_of(std::span<const Outline> parts, Side side) {
  std::vector<Stretch> stretches;
  for (std::size_t part = 0; part < parts.size(); ++part) {
    const std::vector<Contact>& contacts = parts[part].sides[side];
    if (contacts.empty()) continue;
    const std::uint64_t begin = start_of(parts[part].window, side);
    stretches.push_back(
        {line_of(parts[part].window, side), begin, begin + contacts.size(), part, contacts.data()});
  }
  std::sort(stretches.begin(), stretches.end(), [](const Stretch& a, const Stretch& b) {
    return std::tie(a.line, a.begin) < std::tie(b.line, b.begin);
  });
  return stretches;
}

/// Calls `connect` for the cells that touch across a seam.
template <class Connect>
void for_each_touch(const Stretch& near, const Stretch& far, bool corners, Connect connect) {
  const std::uint64_t begin = std::max(near.begin, far.begin);
  const std::uint64_t end = std::min(near.end, far.end);
  Contact near_before = near.at(begin - 1);
  Contact far_before = far.at(begin - 1);
  for (std::uint64_t position = begin; position <= end; ++position) {
    const Contact near_here = near.at(position);
    const Contact far_here = far.at(position);
    if (corners) {
      // A diagonal step is of no use where a lower cell leads round it.
      if (std::max(near_before.key, far_here.key) <= std::min(near_here.key, far_before.key)) {
        connect(near_before, far_here);
      }
      if (std::max(near_here.key, far_before.key) <= std::min(near_before.key, far_here.key)) {
        connect(near_here, far_before);
      }
    }
    connect(near_here, far_here);
    near_before = near_here;
    far_before = far_here;
  }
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
        if (a.terminal == kNoNode || b.terminal == kNoNode) return;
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
