#include "check/word/census.hpp"

#include <algorithm>

namespace quintet::check {
namespace {

/// The root is in no image, so its place can hold the constant 1 that added letters hang on.
constexpr std::size_t kConstant = WordTree::kRoot;

}  // namespace

Census::Census(const WordTree& tree, mpz_class cap, Allowance& allowance)
    : tree_(tree),
      cap_(std::move(cap)),
      allowance_(allowance),
      rules_(tree.images.size()),
      counts_{{kConstant, 1}} {
  rules_[kConstant] = counts_;
  for (std::size_t letter = WordTree::kAdded + 1; letter < rules_.size(); ++letter) {
    for (const std::size_t child : tree.images[letter]) ++rules_[letter][child];
  }
}

Census::Counts Census::product(const Counts& counts, const Matrix& matrix) {
  constexpr std::size_t kEntryCycles = 150;
  Counts result;
  for (const auto& [letter, count] : counts) {
    for (const auto& [child, each] : matrix[letter]) {
      mpz_class& sum = result[child];
      const std::size_t left = mpz_size(count.get_mpz_t());
      const std::size_t right = mpz_size(each.get_mpz_t());
      const bool surely_capped = left + right > mpz_size(cap_.get_mpz_t()) + 1;
      allowance_.spend(kEntryCycles + left + right + (surely_capped ? 0 : left * right / 2));
      if (!surely_capped) mpz_addmul(sum.get_mpz_t(), count.get_mpz_t(), each.get_mpz_t());
      if (surely_capped || sum > cap_) sum = cap_;
    }
  }
  return result;
}

void Census::add(Counts& counts, std::span<const std::size_t> letters) {
  allowance_.spend(50 * letters.size());
  for (const std::size_t letter : letters) ++counts[letter];
}

void Census::rewrite(std::span<const std::size_t> letters) {
  counts_ = product(counts_, rules_);
  add(counts_, letters);
}

void Census::repeat(const std::vector<std::span<const std::size_t>>& round,
                    const mpz_class& times) {
  if (times <= 4 * rules_.size()) {
    for (std::size_t done = 0; done < times; ++done) {
      for (const auto& letters : round) rewrite(letters);
    }
    return;
  }
  const auto is_empty = [](const auto& letters) { return letters.empty(); };
  if (counts_.size() == 1 && std::ranges::all_of(round, is_empty)) return;

  Matrix power(rules_.size());
  for (std::size_t letter = 0; letter < power.size(); ++letter) {
    power[letter] = {{letter, 1}};
    for (const auto& letters : round) {
      power[letter] = product(power[letter], rules_);
      if (letter == kConstant) add(power[letter], letters);
    }
  }
  const std::size_t bits = mpz_sizeinbase(times.get_mpz_t(), 2);
  for (std::size_t bit = 0; bit + 1 < bits; ++bit) {
    if (mpz_tstbit(times.get_mpz_t(), bit) != 0) counts_ = product(counts_, power);
    Matrix square;
    for (const Counts& counts : power) square.push_back(product(counts, power));
    if (square == power) break;  // Then so is every higher power.
    power = std::move(square);
  }
  counts_ = product(counts_, power);
}

std::map<char32_t, mpz_class> Census::symbols() const {
  std::map<char32_t, mpz_class> result;
  for (const auto& [letter, count] : counts_) {
    for (const char32_t symbol : tree_.coded[letter]) result[symbol] += count;
  }
  return result;
}

}  // namespace quintet::check
