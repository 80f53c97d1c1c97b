#include "terrain/engine/basins.hpp"

#include <algorithm>
#include <span>

#include "terrain/engine/outlook.hpp"

namespace quintet::terrain {

template <class Key>
void Basins<Key>::reset(Shape shape) {
  if (shape == shape_) return;
  shape_ = shape;
  constexpr std::size_t kCacheLine = 64;
  Key* room = keys_.claim((shape.rows + 2) * kKeyStride + 3 * kSlack);
  const std::size_t to_next_line =
      -reinterpret_cast<std::uintptr_t>(room) % kCacheLine / sizeof(Key);
  room += to_next_line;
  first_key_ = room + kSlack + kKeyStride;
  for (std::size_t row = 0; row < shape.rows + 2; ++row) {
    std::fill_n(room + kSlack + row * kKeyStride - 1, shape.columns + kSlack + 2, kWall<Key>);
  }
}

template <class Key>
void Basins<Key>::find(const Kernels<Key>& kernels, bool corners, const std::uint8_t* open,
                       std::size_t spare_links, Graph<Key>& graph) {
  const std::size_t room = shape_.cells() + kSlack;
  descent_ = {targets_.claim(shape_.rows * kTileSide), pits_.claim(room), turns_.claim(room),
              saddles_.claim(room)};
  kernels.descend(first_key_, shape_, corners, descent_);
  follow_turns();
  Node nodes = label_cells();
  if (open != nullptr) {
    nodes = label_summits(corners, open, nodes);
    spare_links += 4 * shape_.cells();
  }
  graph.reset(nodes, 3 * descent_.saddle_count + spare_links);
  link_saddles(corners, graph);
  if (open != nullptr) link_summits(corners, open, graph);
}

/// Points each turn at its pit by pointer jumping. The rounds run backwards and forwards by turns,
/// so that a long slope in either direction is settled in one.
template <class Key>
void Basins<Key>::follow_turns() {
  Place* targets = descent_.targets;
  const auto unsettled_after_jump = [targets](Key turn) {
    const Place target = targets[targets[targets[turn]]];
    targets[turn] = target;
    return targets[target] != target;
  };
  Key* begin = descent_.turns;
  Key* end = begin + descent_.turn_count;
  while (begin != end) {
    Key* kept = end;
    for (const Key* next = end; next != begin;) {
      const Key turn = *--next;
      kept[-1] = turn;
      kept -= unsettled_after_jump(turn);
    }
    begin = kept;
    for (const Key turn : std::span(begin, end)) {
      *kept = turn;
      kept += unsettled_after_jump(turn);
    }
    end = kept;
  }
}

/// Returns the count of nodes.
template <class Key>
Node Basins<Key>::label_cells() {
  const Place* targets = descent_.targets;
  Label* labels = labels_.claim(shape_.rows * kTileSide);
  for (std::size_t row = 0; row < shape_.rows; ++row) {
    std::fill_n(labels + row * kTileSide, shape_.columns, kWallLabel);
  }
  Label next = kWallLabel + 1;
  for (const Key pit : std::span(descent_.pits, descent_.pit_count)) labels[pit] = next++;
  for (std::size_t row = 0; row < shape_.rows; ++row) {
    const std::size_t end = row * kTileSide + shape_.columns;
#pragma GCC unroll 8
    for (std::size_t place = row * kTileSide; place < end; ++place) {
      labels[place] = labels[targets[targets[place]]];
    }
  }
  return next;
}

template <class Key>
void Basins<Key>::link_saddles(bool corners, Graph<Key>& graph) {
  const Outlook* outlooks = kOutlooks[corners ? 1 : 0].data();
  const Label* labels = labels_.data();
  Link<Key>* end = graph.end_of_links();
  // A saddle with further groups goes back on the list, for another round.
  for (std::size_t count = descent_.saddle_count; count > 0;) {
    Key* kept = descent_.saddles;
    for (const Key saddle : std::span(descent_.saddles, count)) {
      const std::size_t place = saddle & 0xffff;
      const Outlook outlook = outlooks[saddle >> 16];
      const Node a = labels[place];
      const Node b = labels[place + outlook.across];
      *end = {key(place), a, b};
      end += a != b;
      *kept = static_cast<Key>(place) | Key{outlook.rest} << 16;
      kept += outlook.rest != 0;
    }
    count = kept - descent_.saddles;
  }
  graph.end_links_at(end);
}

// A *summit* is an integer cell so high that the kernels took it for a wall. Nothing is higher, so
// it can join the basin of any neighbour.

/// Visits each summit with each place around it, and lastly with its own.
template <class Key>
template <class Visit>
void Basins<Key>::for_each_summit_neighbor(bool corners, const std::uint8_t* open,
                                           Visit visit) const {
  for (std::size_t row = 0; row < shape_.rows; ++row) {
    for (std::size_t column = 0; column < shape_.columns; ++column) {
      const std::size_t place = row * kTileSide + column;
      if (open[place] == 0 || key(place) != kWall<Key>) continue;
      for (std::size_t i = 0; i < kRing.size(); i += corners ? 1 : 2) {
        const std::size_t next_row = row + kRing[i][0];
        const std::size_t next_column = column + kRing[i][1];
        if (next_row < shape_.rows && next_column < shape_.columns) {
          visit(place, next_row * kTileSide + next_column);
        }
      }
      visit(place, place);
    }
  }
}

template <class Key>
Node Basins<Key>::label_summits(bool corners, const std::uint8_t* open, Node nodes) {
  for_each_summit_neighbor(corners, open, [&](std::size_t summit, std::size_t neighbor) {
    if (labels_[summit] != kWallLabel) return;
    labels_[summit] = neighbor == summit ? static_cast<Label>(nodes++) : labels_[neighbor];
  });
  return nodes;
}

template <class Key>
void Basins<Key>::link_summits(bool corners, const std::uint8_t* open, Graph<Key>& graph) {
  for_each_summit_neighbor(corners, open, [&](std::size_t summit, std::size_t neighbor) {
    const bool is_lower = key(neighbor) != kWall<Key> || neighbor < summit;
    if (is_lower && labels_[neighbor] != kWallLabel) {
      graph.link(labels_[summit], labels_[neighbor], kWall<Key>);
    }
  });
}

template class Basins<std::uint32_t>;
template class Basins<std::uint64_t>;

}  // namespace quintet::terrain
