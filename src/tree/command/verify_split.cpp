#include <fmt/format.h>

#include "check/tree/witness.hpp"
#include "common/command/claim.hpp"
#include "tree/command/commands.hpp"
#include "tree/text/level_order.hpp"

namespace quintet::cli {
namespace {

std::optional<std::int64_t> split_claimed_key(const Claim& value) {
  if (value.is_null()) return std::nullopt;
  return claimed_integer(value, "a key");
}

check::TreeListing split_claimed_tree(const Claim& value) {
  check::TreeListing listing;
  for (const Claim& entry : claimed_list(value, "a tree")) {
    listing.push_back(split_claimed_key(entry));
  }
  return listing;
}

check::ChangedLink split_claimed_link(const Claim& link) {
  const Claim& side = link.at("side");
  if (side != "left" && side != "right") throw check::Fault("a link's side must be left or right");
  return {claimed_integer(link.at("parent"), "a link's parent"), side == "right",
          split_claimed_key(link.at("old")), split_claimed_key(link.at("new"))};
}

}  // namespace

check::Verdict verify_split(const Claim& result, const Control& /*control*/) {
  const Claim& input = result.at("input");
  const std::optional<Origin> file = saved_file(input.at("tree"));
  const check::TreeListing tree =
      file ? notation::read_level_order(saved_field(*file, notation::kSplitFields, 0))
           : split_claimed_tree(input.at("tree"));
  const std::int64_t target = claimed_integer(input.at("target"), "the target");

  const Claim& answer = claimed_list(result.at("answer"), "the answer");
  if (answer.size() != 2) {
    throw check::Fault(fmt::format("the answer must hold 2 trees, not {}", answer.size()));
  }
  std::vector<check::ChangedLink> relinked;
  for (const Claim& link : claimed_list(result.at("relinked"), "relinked")) {
    relinked.push_back(split_claimed_link(link));
  }
  return check::check_split(
      tree, target, {split_claimed_tree(answer[0]), split_claimed_tree(answer[1])}, relinked);
}

}  // namespace quintet::cli
