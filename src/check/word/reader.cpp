#include "check/word/reader.hpp"

#include <algorithm>
#include <utility>

namespace quintet::check {

WordReader::WordReader(const WordTree& tree, std::vector<WordRun> runs, std::size_t leaf,
                       std::size_t offset, Allowance& allowance)
    : tree_(tree),
      allowance_(allowance),
      runs_(std::move(runs)),
      letter_(leaf),
      offset_(offset),
      shown_(1) {
  for (const std::u32string& coded : tree.coded) shown_[0].push_back(!coded.empty());
  heights_[shown_[0]] = 0;
}

/// The lowest height at which the same letters are shown.
std::size_t WordReader::kind_of(const mpz_class& height) {
  constexpr std::size_t kHeightCycles = 20'000;  // High, to bound the memory too.
  while (period_ == 0 && height >= shown_.size()) {
    allowance_.spend(kHeightCycles);
    std::vector<bool> above;
    for (const std::vector<std::size_t>& image : tree_.images) {
      allowance_.spend(4 * image.size());
      above.push_back(std::ranges::any_of(image, [&](auto child) { return shown_.back()[child]; }));
    }
    const auto [entry, is_new] = heights_.try_emplace(above, shown_.size());
    if (is_new) shown_.push_back(std::move(above));
    period_ = is_new ? 0 : shown_.size() - entry->second;
  }
  if (height < shown_.size()) return height.get_ui();
  const std::size_t first = shown_.size() - period_;
  return first + (mpz_fdiv_ui(height.get_mpz_t(), period_) + period_ - first % period_) % period_;
}

/// Goes down from `letter`, at the present height, to its first shown child from index `from` on.
bool WordReader::take_child(std::size_t letter, std::size_t from) {
  constexpr std::size_t kStepCycles = 250;
  const std::vector<bool>& shown = shown_[kind_of(height_ - 1)];
  const std::vector<std::size_t>& image = tree_.images[letter];
  std::size_t child = from;
  while (child < image.size() && !shown[image[child]]) ++child;
  allowance_.spend(kStepCycles + 4 * (child - from + mpz_size(height_.get_mpz_t())));
  if (child == image.size()) return false;
  runs_.push_back({{{letter, child}}, 1});
  letter_ = image[child];
  --height_;
  return true;
}

/// Goes up to the nearest ancestor with a further child to show, and down to that child.
bool WordReader::climb() {
  std::size_t in_vain = 0;  // Steps in the present run.
  while (!runs_.empty()) {
    WordRun& run = runs_.back();
    if (period_ > 0 && in_vain > shown_.size() + period_ * run.round.size()) {
      height_ += run.count;  // The rest of it can only repeat those steps.
      runs_.pop_back();
      in_vain = 0;
      continue;
    }
    --run.count;
    ++height_;
    ++in_vain;
    const WordStep step = run.round[mpz_fdiv_ui(run.count.get_mpz_t(), run.round.size())];
    if (run.count == 0) {
      runs_.pop_back();
      in_vain = 0;
    }
    if (take_child(step.letter, step.child + 1)) return true;
  }
  return false;
}

/// Past a row of a limit comes what the next row adds to it: the image of kAdded at that row's own
/// height, then the rest of the root's one higher.
bool WordReader::enter_next_row() {
  for (std::size_t in_vain = 0; tree_.is_limit && in_vain <= 4 * tree_.images.size(); ++in_vain) {
    added_is_next_ = !added_is_next_;
    if (added_is_next_) {
      ++height_;
      if (take_child(WordTree::kRoot, tree_.spanning)) return true;
    } else if (take_child(WordTree::kAdded, 0)) {
      return true;
    }
  }
  return false;
}

/// Goes down to the first symbol, all rounds at once where the way repeats.
void WordReader::descend() {
  std::map<std::pair<std::size_t, std::size_t>, std::size_t> runs_when_seen;
  while (height_ > 0) {
    const std::size_t kind = kind_of(height_);
    if (period_ > 0 && height_ > shown_.size() + 8) {
      const auto [entry, is_new] = runs_when_seen.try_emplace({letter_, kind}, runs_.size());
      if (!is_new) {
        WordRun run;
        for (std::size_t at = entry->second; at < runs_.size(); ++at) {
          run.round.push_back(runs_[at].round[0]);
        }
        run.count = (height_ - shown_.size()) / run.round.size() * run.round.size();
        height_ -= run.count;
        if (run.count > 0) runs_.push_back(std::move(run));
        runs_when_seen.clear();
      }
    }
    take_child(letter_, 0);
  }
}

std::optional<char32_t> WordReader::next() {
  if (++offset_ == tree_.coded[letter_].size()) {
    if (!climb() && !enter_next_row()) return std::nullopt;
    descend();
    offset_ = 0;
  }
  return tree_.coded[letter_][offset_];
}

}  // namespace quintet::check
