#include "word/engine/uniform.hpp"

#include <algorithm>
#include <string>

#include "word/engine/arithmetic.hpp"

namespace quintet::word {

std::optional<Uniform> Uniform::of(const LengthTable& table) {
  constexpr std::size_t kLargestBase = 36;  // GMP's digits are then 0 to 9 and a to z.
  const Grammar& grammar = table.grammar();
  const Node& root = grammar[grammar.root];
  if (!root.useful) return std::nullopt;
  const std::size_t base = grammar[root.image[0]].image.size();
  const std::uint64_t weight = table.weights()[root.image[0]];
  if (base < 2 || base > kLargestBase || weight == 0) return std::nullopt;
  const auto is_alike = [&](Id letter) {
    return grammar[letter].image.size() == base && table.weights()[letter] == weight;
  };
  for (const Node& node : grammar.nodes) {
    if (node.useful && !std::ranges::all_of(node.image, is_alike)) return std::nullopt;
  }
  Uniform uniform;
  uniform.base_ = static_cast<int>(base);
  uniform.weight_ = weight;
  uniform.start_length_ = root.image.size();
  return uniform;
}

std::uint64_t Uniform::digit_count(const Number& number) const {
  return number == 0 ? 0 : number.get_str(base_).size();
}

std::uint64_t Uniform::level_past(const Number& rank) const {
  return digit_count(rank / weight_) + 1;
}

std::uint64_t Uniform::row_past(const Number& rank) const {
  return digit_count(rank / weight_ / start_length_) + 1;
}

std::vector<std::uint64_t> Uniform::children(std::uint64_t levels, Number& rank) const {
  std::string digits = Number(rank / weight_).get_str(base_);
  rank %= weight_;
  if (digits.size() < levels) digits.insert(0, levels - digits.size(), '0');
  // The start word may be longer than an image, so the first step takes all the leading digits.
  const std::size_t leading = digits.size() - levels + 1;
  std::vector<std::uint64_t> result{saturated(Number(digits.substr(0, leading), base_))};
  for (const char digit : digits.substr(leading)) {
    result.push_back(digit <= '9' ? digit - '0' : digit - 'a' + 10);
  }
  return result;
}

}  // namespace quintet::word
