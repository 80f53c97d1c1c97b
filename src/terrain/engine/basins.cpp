#include "terrain/engine/basins.hpp"

#include <algorithm>
#include <span>

#include "terrain/engine/neighbor_groups.hpp"

namespace quintet::terrain {

template <class Key>
void Basins<Key>::reset(Shape shape) {
  if (shape == shape_) return;
  shape_ = shape;
  constexpr std::size_t kCacheLine = 64;
  Key* room = keys_.claim((shape.rows + 2) * kKeyStride + 3 * kPadding);
  const std::size_t to_next_line =
      -reinterpret_cast<std::uintptr_t>(room) % kCacheLine / sizeof(Key);
  room += to_next_line;
  first_key_ = room + kPadding + kKeyStride;
  for (std::size_t row = 0; row < shape.rows + 2; ++row) {
    std::fill_n(room + kPadding + row * kKeyStride - 1, shape.columns + kPadding + 2, kWall<Key>);
  }
}

template <class Key>
void Basins<Key>::find(const Kernels<Key>& kernels, bool diagonals, const std::uint8_t* has_data,
                       std::size_t spare_links, BasinGraph<Key>& graph) {
  const std::size_t room = shape_.cells() + kPadding;
  descent_ = {targets_.claim(shape_.rows * kTileSide), pits_.claim(room), unresolved_.claim(room),
              saddles_.claim(room)};
  kernels.descend(first_key_, shape_, diagonals, descent_);
  jump_pointers();
  Node nodes = label_cells();
  if (has_data != nullptr) {
    nodes = label_max_key_cells(diagonals, has_data, nodes);
    spare_links += 4 * shape_.cells();
  }
  graph.reset(nodes, 3 * descent_.saddle_count + spare_links);
  connect_basins(diagonals, graph);
  if (has_data != nullptr) link_max_key_cells(diagonals, has_data, graph);
}

/// Points each unresolved cell at its pit by pointer jumping. The rounds run backwards and forwards
/// alternately, so that a long slope in either direction is settled in one round.
template <class Key>
void Basins<Key>::jump_pointers() {
  Place* targets = descent_.targets;
  const auto unsettled_after_jump = [targets](Key cell) {
    const Place target = targets[targets[targets[cell]]];
    targets[cell] = target;
    return targets[target] != target;
  };
  Key* begin = descent_.unresolved;
  Key* end = begin + descent_.unresolved_count;
  while (begin != end) {
    Key* kept = end;
    for (const Key* next = end; next != begin;) {
      const Key cell = *--next;
      kept[-1] = cell;
      kept -= unsettled_after_jump(cell);
    }
    begin = kept;
    for (const Key cell : std::span(begin, end)) {
      *kept = cell;
      kept += unsettled_after_jump(cell);
    }
    end = kept;
  }
}

/// Numbers the pits, gives each cell the label of its pit, and returns the count of labels.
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
void Basins<Key>::connect_basins(bool diagonals, BasinGraph<Key>& graph) {
  const NeighborGroups* table = kNeighborGroups[diagonals ? 1 : 0].data();
  const Label* labels = labels_.data();
  Link<Key>* end = graph.end_of_links();
  // A round links each saddle to one group of its lower neighbours, and keeps it if more remain.
  for (std::size_t count = descent_.saddle_count; count > 0;) {
    Key* kept = descent_.saddles;
    for (const Key saddle : std::span(descent_.saddles, count)) {
      const std::size_t place = saddle & 0xffff;
      const NeighborGroups groups = table[saddle >> 16];
      const Node a = labels[place];
      const Node b = labels[place + groups.other_group];
      *end = {key(place), a, b};
      end += a != b;
      *kept = static_cast<Key>(place) | Key{groups.rest} << 16;
      kept += groups.rest != 0;
    }
    count = kept - descent_.saddles;
  }
  graph.end_links_at(end);
}

/// The kernels mistake an integer cell with the greatest key for a wall. Nothing is higher, so it
/// can join the basin of any neighbour. This visits each with its neighbours, then with itself.
template <class Key>
template <class Visit>
void Basins<Key>::for_each_max_key_neighbor(bool diagonals, const std::uint8_t* has_data,
                                            Visit visit) const {
  for (std::size_t row = 0; row < shape_.rows; ++row) {
    for (std::size_t column = 0; column < shape_.columns; ++column) {
      const std::size_t place = row * kTileSide + column;
      if (has_data[place] == 0 || key(place) != kWall<Key>) continue;
      for (std::size_t i = 0; i < kNeighborSteps.size(); i += diagonals ? 1 : 2) {
        const std::size_t next_row = row + kNeighborSteps[i][0];
        const std::size_t next_column = column + kNeighborSteps[i][1];
        if (next_row < shape_.rows && next_column < shape_.columns) {
          visit(place, next_row * kTileSide + next_column);
        }
      }
      visit(place, place);
    }
  }
}

template <class Key>
Node Basins<Key>::label_max_key_cells(bool diagonals, const std::uint8_t* has_data, Node nodes) {
  for_each_max_key_neighbor(diagonals, has_data, [&](std::size_t cell, std::size_t neighbor) {
    if (labels_[cell] != kWallLabel) return;
    labels_[cell] = neighbor == cell ? static_cast<Label>(nodes++) : labels_[neighbor];
  });
  return nodes;
}

template <class Key>
void Basins<Key>::link_max_key_cells(bool diagonals, const std::uint8_t* has_data,
                                     BasinGraph<Key>& graph) {
  for_each_max_key_neighbor(diagonals, has_data, [&](std::size_t cell, std::size_t neighbor) {
    const bool is_lower = key(neighbor) != kWall<Key> || neighbor < cell;
    if (is_lower && labels_[neighbor] != kWallLabel) {
      graph.link(labels_[cell], labels_[neighbor], kWall<Key>);
    }
  });
}

template class Basins<std::uint32_t>;
template class Basins<std::uint64_t>;

}  // namespace quintet::terrain
