#include "terrain/picture/lettering.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "common/text/text.hpp"

namespace quintet::picture {
namespace {

// Each entry is a character followed by its strokes, which spaces separate. A stroke is a list of
// points, and each point is two digits: x, and y plus 2.
constexpr std::array<std::string_view, 44> kGlyphs = {
    "0 183847433212030718",
    "1 172822 1232",
    "2 07183847460242",
    "3 07183847463525 354443321203",
    "4 32380444",
    "5 480805354443321203",
    "6 38180703123243443505",
    "7 084812",
    "8 15060718384746351504031232434435",
    "9 12324347381807061545",
    "a 16364542 441403122243",
    "b 0802324345361605",
    "c 4536160503123243",
    "d 4842120305163645",
    "e 044445361605031242",
    "f 48382722 1646",
    "g 45361605031242 46413010",
    "h 0802 0516364542",
    "i 162622 1232 28",
    "j 26363120 38",
    "k 0802 3603 1442",
    "l 18282332",
    "m 0602 05162522 25364542",
    "n 0602 0516364542",
    "o 160503123243453616",
    "p 0600 05163645433202",
    "q 4640 45361605031242",
    "r 1612 14263645",
    "s 4616051434433202",
    "t 17132232 0636",
    "u 0603123243 4642",
    "v 062246",
    "w 0612253246",
    "x 0642 0246",
    "y 0622 461000",
    "z 06460242",
    ". 22",
    ", 2211",
    "- 1434",
    "+ 0444 2226",
    ": 22 25",
    "; 2211 25",
    "[ 38181131",
    "] 18383111",
};

}  // namespace

std::vector<std::vector<Pixel>> strokes_of(char character) {
  if (notation::is_letter(character)) character |= 0x20;
  const auto* glyph = std::ranges::find(kGlyphs, character, [](auto entry) { return entry[0]; });
  std::vector<std::vector<Pixel>> strokes;
  if (glyph == kGlyphs.end()) return strokes;
  for (std::size_t i = 1; i < glyph->size(); i += 2) {
    if ((*glyph)[i] == ' ') {
      strokes.emplace_back();
      ++i;
    }
    strokes.back().push_back(
        {static_cast<double>((*glyph)[i] - '0'), static_cast<double>((*glyph)[i + 1] - '2')});
  }
  return strokes;
}

}  // namespace quintet::picture
