#include "terrain/gis/gdal/predictor.hpp"

#include <bit>
#include <cstring>
#include <vector>

namespace quintet::raster::gdal {
namespace {

/// Calls `work` with each row, a spare row, and a zero of the unsigned type as wide as a cell.
template <class Work>
void for_each_row(std::span<std::uint8_t> block, std::size_t columns, std::size_t cell_bytes,
                  const Work& work) {
  std::vector<std::uint8_t> spare(columns * cell_bytes);
  for (std::size_t start = 0; start < block.size(); start += spare.size()) {
    if (cell_bytes == 1) work(&block[start], spare.data(), std::uint8_t{});
    if (cell_bytes == 2) work(&block[start], spare.data(), std::uint16_t{});
    if (cell_bytes == 4) work(&block[start], spare.data(), std::uint32_t{});
    if (cell_bytes == 8) work(&block[start], spare.data(), std::uint64_t{});
  }
}

template <class Word>
Word word_at(const std::uint8_t* bytes, std::size_t index) {
  Word word;
  std::memcpy(&word, bytes + index * sizeof(Word), sizeof(Word));
  return word;
}

template <class Word>
void take_differences(const std::uint8_t* __restrict words, std::size_t count,
                      std::uint8_t* __restrict out) {
  std::memcpy(out, words, sizeof(Word));
  for (std::size_t i = 1; i < count; ++i) {
    const auto step = static_cast<Word>(word_at<Word>(words, i) - word_at<Word>(words, i - 1));
    std::memcpy(out + i * sizeof(Word), &step, sizeof(Word));
  }
}

/// `out` may be `words`.
template <class Word>
void take_running_sums(const std::uint8_t* words, std::size_t count, std::uint8_t* out) {
  Word sum = 0;
#pragma GCC unroll 8
  for (std::size_t i = 0; i < count; ++i) {
    sum = static_cast<Word>(sum + word_at<Word>(words, i));
    std::memcpy(out + i * sizeof(Word), &sum, sizeof(Word));
  }
}

/// The plane of a word's byte. That of the most significant bytes comes first.
template <class Word>
constexpr std::size_t plane_of(std::size_t byte) {
  return std::endian::native == std::endian::little ? sizeof(Word) - 1 - byte : byte;
}

template <class Word>
void split_into_planes(const std::uint8_t* __restrict words, std::size_t count,
                       std::uint8_t* __restrict planes) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
      planes[plane_of<Word>(byte) * count + i] = words[i * sizeof(Word) + byte];
    }
  }
}

template <class Word>
void join_planes(const std::uint8_t* __restrict planes, std::size_t count,
                 std::uint8_t* __restrict words) {
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t byte = 0; byte < sizeof(Word); ++byte) {
      words[i * sizeof(Word) + byte] = planes[plane_of<Word>(byte) * count + i];
    }
  }
}

}  // namespace

Predictor predictor_for(CellType type) {
  if (is_floating(type)) return Predictor::floating;
  // Only recent readers undo a predictor on 64-bit integers.
  return terrain::size_of(type) < 8 ? Predictor::horizontal : Predictor::none;
}

void apply_predictor(Predictor predictor, std::span<std::uint8_t> block, std::size_t columns,
                     std::size_t cell_bytes) {
  if (predictor == Predictor::none) return;
  for_each_row(block, columns, cell_bytes, [=]<class Word>(auto* row, auto* spare, Word) {
    if (predictor == Predictor::horizontal) {
      std::memcpy(spare, row, columns * sizeof(Word));
      take_differences<Word>(spare, columns, row);
    } else {
      split_into_planes<Word>(row, columns, spare);
      take_differences<std::uint8_t>(spare, columns * sizeof(Word), row);
    }
  });
}

void undo_predictor(Predictor predictor, std::span<std::uint8_t> block, std::size_t columns,
                    std::size_t cell_bytes) {
  if (predictor == Predictor::none) return;
  for_each_row(block, columns, cell_bytes, [=]<class Word>(auto* row, auto* spare, Word) {
    if (predictor == Predictor::horizontal) {
      take_running_sums<Word>(row, columns, row);
    } else {
      take_running_sums<std::uint8_t>(row, columns * sizeof(Word), spare);
      join_planes<Word>(spare, columns, row);
    }
  });
}

}  // namespace quintet::raster::gdal
