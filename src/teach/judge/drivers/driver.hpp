// Compiled in front of a C++ solution. It supplies what the contest does, and answers the judge as
// language.hpp describes.

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <deque>
#include <functional>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#endif

struct TreeNode;
// #if TreeNode
struct TreeNode {
  int val;
  TreeNode* left;
  TreeNode* right;
  TreeNode(int x = 0, TreeNode* left = nullptr, TreeNode* right = nullptr)
      : val(x), left(left), right(right) {}
};
// #endif

namespace quintet_driver {

using Line = std::string;

std::FILE* const cases = fdopen(3, "r");
std::FILE* const answers = fdopen(4, "w");

void send(const Line& line) {
  std::fprintf(answers, "%s\n", line.c_str());
  std::fflush(answers);
}

bool receive(Line& line) {
  line.clear();
  for (int byte = 0; (byte = std::getc(cases)) != EOF && byte != '\n';) line += char(byte);
  return !line.empty();
}

/// A print to a stream that has failed costs next to nothing.
void silence_prints() {
  for (std::ostream* stream : {&std::cout, &std::cerr, &std::clog}) {
    stream->setstate(std::ios::failbit);
  }
}

// This runs before the solution's own globals are made, whose time counts.
const bool started = [] {
  static char buffer[1 << 16];
  std::setvbuf(stderr, buffer, _IOFBF, sizeof buffer);
  std::signal(SIGABRT, [](int) { std::fflush(stderr); });  // Keeps an assertion's message.
  send("started");
  return true;
}();

/// The numbers in a line, with -1 for `null`.
std::vector<int> numbers_in(const Line& line) {
  std::vector<int> numbers;
  for (char* at = const_cast<char*>(line.c_str()); *at != '\0'; ++at) {
    if (*at == 'n') numbers.push_back(-1);
    if (*at >= '0' && *at <= '9') numbers.push_back(int(std::strtol(at, &at, 10)));
    if (*at == '\0') break;
  }
  return numbers;
}

template <class Method>
Line answer_grid(const Line& line, Method method) {
  const std::vector<int> cells = numbers_in(line);
  const std::size_t columns = cells.size() / (std::count(line.begin(), line.end(), '[') - 1);
  std::vector<std::vector<int>> grid;
  for (auto row = cells.begin(); row != cells.end(); row += columns) {
    grid.emplace_back(row, row + columns);
  }
  return std::to_string(method(grid));
}

template <class Method>
Line answer_swim(const Line& line, Method method) {
  return answer_grid(line, method);
}

template <class Method>
Line answer_slide(const Line& line, Method method) {
  return answer_grid(line, method);
}

template <class Method>
Line answer_swap(const Line& line, Method method) {
  const std::size_t length = line.find(' ') - 2;
  std::string start = line.substr(1, length);
  std::string result = line.substr(length + 4, length);
  return method(start, result) ? "true" : "false";
}

template <class Method>
Line answer_symbol(const Line& line, Method method) {
  std::vector<int> numbers = numbers_in(line);
  return std::to_string(method(numbers[0], numbers[1]));
}

template <class Node>
Node* tree_from(const std::vector<int>& listing) {
  Node* root = nullptr;
  std::vector<Node**> links{&root};
  for (std::size_t i = 0; i < listing.size(); ++i) {
    if (listing[i] < 0) continue;
    Node* const node = *links[i] = new Node(listing[i]);
    node->left = node->right = nullptr;
    links.insert(links.end(), {&node->left, &node->right});
  }
  return root;
}

template <class Method, class Node = TreeNode>
Line answer_split(const Line& line, Method method) {
  std::vector<int> listing = numbers_in(line);
  int target = listing.back();
  listing.pop_back();
  Node* root = tree_from<Node>(listing);
  std::set<const Node*> seen;
  Line trees;
  for (const Node* tree : method(root, target)) {
    Line keys;
    std::vector<const Node*> queue{tree};
    for (std::size_t next = 0; next < queue.size(); ++next) {
      const Node* const node = queue[next];
      keys += (next == 0 ? "" : ",") + (node ? std::to_string(node->val) : "null");
      if (!node) continue;
      if (!seen.insert(node).second) return "!" + std::to_string(node->val);
      queue.insert(queue.end(), {node->left, node->right});
    }
    keys.erase(keys.find_last_of("0123456789") + 1);
    trees += (trees.empty() ? "[" : ",[") + keys + "]";
  }
  return "[" + trees + "]";
}

template <class Answer>
int serve(Answer answer) {
  for (Line line; receive(line);) {
    silence_prints();
    send(answer(line));
  }
  std::_Exit(0);
}

}  // namespace quintet_driver

// `signed`, since a solution may have made `int` a macro.
#define QUINTET_SERVE(problem, method)                                                            \
  signed main() {                                                                                 \
    return quintet_driver::serve([](const quintet_driver::Line& line) {                           \
      return quintet_driver::answer_##problem(                                                    \
          line, [](auto&... values) { return std::make_unique<Solution>()->method(values...); }); \
    });                                                                                           \
  }

// A solution may keep the `main` that its author tried it with.
#define main quintet_unused_main

using namespace std;
