#include "puzzle/engine/tables/pattern_bfs.hpp"

#include <oneapi/tbb/blocked_range.h>
#include <oneapi/tbb/parallel_for.h>

#include <algorithm>
#include <bit>

namespace quintet::puzzle {
namespace {

constexpr int kMaxRegions = 16;

Order with_place_moved(Order order, int place, int new_place) {
  const int jump = new_place >= place ? new_place - place : ~(place - new_place);
  return reordered(order, tile_at(order, place), jump);
}

/// How many of tiles 0 to 3 stand before `tile`.
int place_within_word(Order order, int tile) {
  int place = 0;
  for (int other = 0; other < kWordTiles; ++other) {
    place += place_of(order, other) < place_of(order, tile);
  }
  return place;
}

}  // namespace

PatternBfs::PatternBfs(const Pattern& pattern, const PatternIndex& index)
    : index_(index), reached_(index.words()), rows_(index.rows()) {
  const Shape shape = pattern.shape;
  arrivals_.resize(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) {
    for (Move move = 0; move < kMoveCount; ++move) {
      const int from = shape.neighbor(cell, move);
      if (from >= 0) arrivals_[cell].push_back({Slide(from, cell), cell});
    }
  }
  const CellSet dark = dark_cells(shape);
  for (const CellSet occupied : index.placements()) {
    placements_by_parity_[pattern.distance_parity(occupied, dark)].push_back(occupied);
  }
  tabulate_shuffles();
  tabulate_word_moves();

  const int blank = std::countr_zero(pattern.blank_region);
  reached_.data()[index.word_of(pattern.homes, blank, kHomeOrder)] =
      Word{1} << index.orders().bit_of(kHomeOrder);
  rows_[index.row_of(pattern.homes, blank)].grew_at = 0;
}

void PatternBfs::tabulate_shuffles() {
  shuffles_.resize(std::size_t{kWordTiles} * kWordTiles);
  std::array<Order, kWordTiles> places = {0, 1, 2, 3};
  do {
    const Order order = 0x76540000 | places[0] | places[1] << 4 | places[2] << 8 | places[3] << 12;
    const unsigned bit = index_.orders().bit_of(order);
    for (int move = 0; move < kWordTiles * kWordTiles; ++move) {
      const Order moved = with_place_moved(order, move / kWordTiles, move % kWordTiles);
      const Word image = Word{1} << index_.orders().bit_of(moved);
      for (unsigned byte = 0; byte < 256; ++byte) {
        shuffles_[move][bit / 8][byte] |= ((byte >> (bit % 8)) & 1) * image;
      }
    }
  } while (std::ranges::next_permutation(places).found);
}

void PatternBfs::tabulate_word_moves() {
  const OrderIndex& orders = index_.orders();
  for (int place = 0; place < index_.tiles(); ++place) {
    for (int new_place = 0; new_place < index_.tiles(); ++new_place) {
      if (new_place == place || std::abs(new_place - place) >= index_.shape().columns) continue;
      for (unsigned word = 0; word < orders.words(); ++word) {
        const Order before = orders.sample(word);
        const Order after = with_place_moved(before, place, new_place);
        const int tile = tile_at(before, place);
        const int from = place_within_word(before, tile);
        const int to = place_within_word(after, tile);
        const int shuffle = tile < kWordTiles && from != to ? from * kWordTiles + to : 0;
        word_moves_[place][new_place].push_back({static_cast<std::uint16_t>(orders.word_of(after)),
                                                 static_cast<std::uint16_t>(shuffle)});
      }
    }
  }
}

bool PatternBfs::advance(Word* marks, const Control& control) {
  ++depth_;
  const std::vector<CellSet>& placements = placements_by_parity_[depth_ % 2];
  const std::size_t row_words = index_.orders().words();
  const std::size_t grain = 200'000 / (row_words + 100);  // About a millisecond.
  tbb::parallel_for(
      tbb::blocked_range<std::size_t>(0, placements.size(), grain),
      [&](const tbb::blocked_range<std::size_t>& range) {
        control.throw_if_cancelled();
        std::vector<Word> scratch(kMaxRegions * row_words);
        for (std::size_t i = range.begin(); i < range.end(); ++i) {
          advance_placement(placements[i], scratch, marks);
        }
      },
      tbb::simple_partitioner());
  return std::ranges::any_of(rows_, [&](RowState row) { return row.grew_at == depth_; });
}

/// `scratch` is all zero before and after.
void PatternBfs::advance_placement(CellSet occupied, std::span<Word> scratch, Word* marks) {
  const unsigned placement = index_.placement_of(occupied);
  const unsigned first_row = index_.first_row(placement);
  const auto rows =
      std::span(rows_).subspan(first_row, index_.first_row(placement + 1) - first_row);
  if (std::ranges::all_of(rows, &RowState::full)) return;

  const std::size_t row_words = index_.orders().words();
  unsigned touched = 0;
  int place = 0;
  for (CellSet rest = occupied; rest != 0; rest &= rest - 1, ++place) {
    for (const auto& [slide, to] : arrivals_[std::countr_zero(rest)]) {
      if ((occupied & only(slide.from)) != 0) continue;
      const unsigned region = index_.row_of(occupied, slide.from) - first_row;
      const unsigned source = index_.row_of(occupied ^ slide.ends, to);
      if (rows[region].full || rows_[source].grew_at != depth_ - 1) continue;
      const int old_place = place - slide.jump(occupied) + slide.backward;
      gather(reached_.data() + source * row_words, old_place, place,
             scratch.subspan(region * row_words, row_words));
      touched |= 1U << region;
    }
  }
  for (; touched != 0; touched &= touched - 1) {
    const int region = std::countr_zero(touched);
    merge(first_row + region, scratch.subspan(region * row_words, row_words), marks);
  }
}

void PatternBfs::gather(const Word* source, int place, int new_place, std::span<Word> into) const {
  if (place == new_place) {
    for (Word& word : into) word |= *source++;
    return;
  }
  const Shuffle* shuffles = shuffles_.data();
  for (const WordMove move : word_moves_[place][new_place]) {
    const Word bits = *source++;
    const Shuffle& shuffle = shuffles[move.shuffle];
    into[move.word] |=
        shuffle[0][bits & 255] | shuffle[1][(bits >> 8) & 255] | shuffle[2][bits >> 16];
  }
}

void PatternBfs::merge(unsigned row, std::span<Word> gathered, Word* marks) {
  const std::size_t start = row * gathered.size();
  Word* reached = reached_.data() + start;
  Word any_new = 0;
  Word everywhere = kFullWord;
  for (Word& word : gathered) {
    word &= ~*reached;
    any_new |= word;
    everywhere &= * reached++ |= word;
  }
  if (any_new != 0) {
    rows_[row] = {static_cast<std::int16_t>(depth_), everywhere == kFullWord};
    if (marks != nullptr) {
      Word* marked = marks + start;
      for (const Word word : gathered) *marked++ |= word;
    }
    std::ranges::fill(gathered, 0);
  }
}

std::uint64_t PatternBfs::progress() const {
  std::uint64_t done = 0;
  for (const RowState row : rows_) done += row.full ? 2 : row.grew_at >= 0 ? 1 : 0;
  return done;
}

}  // namespace quintet::puzzle
