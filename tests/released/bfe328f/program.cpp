// Uses every public header as release bfe328f had them.

#undef NDEBUG
#include <algorithm>
#include <cassert>
#include <cstring>
#include <filesystem>
#include <quintet/control.hpp>
#include <quintet/error.hpp>
#include <quintet/lane.hpp>
#include <quintet/ordered_map.hpp>
#include <quintet/ordered_set.hpp>
#include <quintet/puzzle.hpp>
#include <quintet/terrain.hpp>
#include <quintet/terrain/grid.hpp>
#include <quintet/terrain/stream.hpp>
#include <quintet/terrain/tiles.hpp>
#include <quintet/tree.hpp>
#include <quintet/word.hpp>
#include <string>
#include <vector>

namespace {

template <class Exception, class Call>
bool throws(const Call& call) {
  try {
    call();
  } catch (const Exception&) {
    return true;
  }
  return false;
}

void use_control() {
  static_assert(std::derived_from<quintet::Error, std::runtime_error>);
  static_assert(std::derived_from<quintet::IoError, quintet::Error>);
  std::string heard;
  const quintet::Control control{
      .threads = 1,
      .cancelled = [] { return true; },
      .on_progress = [&](const quintet::Progress& progress) { heard += progress.task; },
      .on_warning = [&](std::string_view warning) { heard += warning; }};
  control.report({.task = "a", .done = 1, .total = 2});
  control.warn("b");
  assert(heard == "ab" && control.is_cancelled());
  assert(throws<quintet::Cancelled>([&] { control.throw_if_cancelled(); }));
}

void use_lane() {
  using namespace quintet::lane;
  const std::string start = "RRXXXL";
  const std::string end = "XXRRLX";
  bool given = false;
  const Letters::Source source = [&] {
    return std::exchange(given, true) ? std::string_view() : start;
  };
  assert(can_transform(Letters(source), end));
  assert(find_obstacle("RXXL", "XLRX") == Obstacle({Obstacle::Kind::order, 0, 1}));
  assert(find_obstacle(end, start)->kind == Obstacle::Kind::direction);
  assert(find_obstacle("RX", "XX")->kind == Obstacle::Kind::count);
  const auto [moves, rounds] = measure(start, end);
  assert(to_string(moves) == "5" && rounds == 3);
  std::vector<Move> visited;
  for_each_move(start, end, [&](Move move) { visited.push_back(move); });
  assert(visited == plan(start, end) && visited[0] == Move({.from = 1, .to = 3}));
  assert(throws<quintet::InputError>([] { can_transform("Q", "X"); }));
}

void use_puzzle() {
  using namespace quintet::puzzle;
  const Board board(2, 3, {4, 1, 2, 5, 0, 3});
  const Board goal = make_goal(2, 3, Goal::last);
  assert(board.rows() == 2 && board.columns() == 3 && board.cells() == 6 && board.blank() == 4);
  assert(make_goal(2, 2, Goal::first).tiles() == std::vector({0, 1, 2, 3}));
  assert(make_goal(2, 2, Goal::snail) == Board(2, 2, {1, 2, 0, 3}));
  assert(is_solvable(board, goal) && manhattan_distance(board, goal) == 5);
  assert(solve_fast(board, goal).length() >= 5);
  assert(throws<quintet::LimitError>([] { make_goal(kMaxSide + 1, 2); }));

  const Options options{.time_limit = 60, .cache_folder = "released-tables", .memory_limit = 0};
  Solver solver(options);
  const Solution solution = solver.solve(board, goal);
  assert(solution.solvable && solution.optimal && solution.moves == "RDLLU");
  assert(solution.tiles[0] == 5 && solution.lower_bound == 5 && solution.seconds >= 0);
  const std::vector<Instance> instances{{goal, goal}, {board, goal}};
  std::vector<std::int64_t> lengths(2);
  solver.solve_batch(instances,
                     [&](std::size_t i, const Solution& found) { lengths[i] = found.length(); });
  assert(lengths[0] == 0 && lengths[1] == 5);

  const std::vector<TableFile> built = build_tables(make_goal(3, 4), options);
  assert(built.size() == list_tables(options.cache_folder).size());
  for (const auto& [path, rows, columns, tiles, bytes, usable] : built) {
    assert(rows == 3 && columns == 4 && tiles > 0 && usable && bytes == file_size(path));
  }
  assert(clear_tables(options.cache_folder).size() == built.size());
  static_assert(std::same_as<decltype(default_cache_folder()), std::filesystem::path>);
}

void use_terrain() {
  using namespace quintet::terrain;
  const std::vector<float> heights = {7, 9, 7, 9, 1, 8, 7, 9, 9};
  std::vector<float> levels(9);
  std::vector<std::uint8_t> valid(9);
  const Encoding encoding{.type = CellType::float32, .nodata = -1.0F, .reversed = false};
  const GridView grid(heights.data(), Shape{3, 3}, encoding, 3, MaskView{});
  assert(size_of(CellType::int16) == 2 && type_of(zero_of(CellType::uint8)) == CellType::uint8);
  assert(grid.cells() == heights.data() && grid.shape().cells() == 9 && grid.stride() == 3);
  assert(grid.encoding().nodata && grid.valid().bytes == nullptr);
  assert(grid.part(Window{{1, 1}, {2, 2}}).at(Cell{0, 1}) == Height(8.0F));

  assert(fill(grid, {levels.data(), valid.data()}, Outlets::outer_nodata, Neighbors::four) ==
         Coverage({.with_data = 9, .reached = 9}));
  assert(levels[4] == 8 && valid[4] == 255);
  flood(grid, Output{levels.data()},
        {.cells = {{1, 1}}, .edge = false, .nodata = false, .mask = {}});
  assert(levels[2] == 8);
  assert(swim(grid, {0, 0}, {1, 1}, Neighbors::eight) == Height(7.0F));
  const auto [level, pass, route] = *swim_route(grid, {1, 1}, {0, 2});
  assert(level == Height(8.0F) && pass == Cell({1, 2}) && route.size() == 3);
  std::vector<Pair> pairs{{.from = {1, 1}, .to = {0, 2}}};
  assert(swim_pairs(grid, pairs)[0] == Height(8.0F));

  const GridReader reader{{3, 3}, encoding, [&](const Window& window, void* cells) {
                            assert(window.shape == Shape({3, 3}));
                            std::memcpy(cells, heights.data(), sizeof(float) * 9);
                          }};
  constexpr std::uint64_t kMemory = 1 << 28;
  std::optional<Height> centre;
  const GridWriter write = [&](const Window&, const GridView&, const GridView& result) {
    centre = result.at({1, 1});
  };
  fill(reader, kMemory, write);
  assert(centre == Height(7.0F));
  flood(reader, kMemory, write, {.edge = true});
  assert(centre == Height(8.0F));
  assert(swim(reader, kMemory, {1, 1}, {0, 2}) == Height(8.0F));
  assert(swim_route(reader, kMemory, {1, 1}, {0, 2})->route == route);
  assert(swim_pairs(reader, kMemory, pairs)[0] == Height(8.0F));
  pairs.push_back({{0, 0}, {5, 5}});
  assert(throws<PairError>([&] { swim_pairs(grid, pairs); }) && PairError(1, "").index() == 1);

  const Task task{.shape = {3, 3}, .water = Outlets::edge, .neighbors = Neighbors::eight};
  const Tile top{{0, 0}, GridView(heights.data(), {2, 3})};
  const Tile bottom{.origin = {2, 0}, .grid = GridView(&heights[6], {1, 3})};
  const std::vector<Summary> parts{summarize(task, top), summarize(task, bottom)};
  assert(!join(parts).bytes.empty() && !summarize_nodata(task, top).bytes.empty());
  const std::vector<Border> borders = spread(parts);
  assert(finish(task, top, borders[0], {levels.data()}).reached == 6 && levels[4] == 7);
}

void use_tree() {
  using namespace quintet::tree;
  struct Node {
    int val;
    Node* left = nullptr;
    Node* right = nullptr;
  };
  Node one{1};
  Node three{3};
  Node two{2, &one, &three};
  const Roots<Node> roots = split(&two, 2);
  assert(roots.low == &two && roots.high == &three);
  assert(split(&two, 1, &Node::val, &Node::left, &Node::right).low == &one);

  const Tree tree(LevelOrder{4, 2, 6, 1, 3, 5, 7});
  const auto [low, high, relinked] = split(tree, Key{2});
  assert(low.level_order() == LevelOrder({2, 1}) && high.root()->left->key == 3);
  assert(relinked[0] == Relink({.parent = 4, .side = Side::left, .old_child = 2, .new_child = 3}));
}

void use_containers() {
  using Set = quintet::ordered_set<int>;
  Set set{10, 20, 30, 40, 50};
  Set high = set.split(30);
  assert(set == Set({10, 20, 30}) && *high.begin() == 40);
  set.join(std::move(high));
  assert(set.rank(35) == 3 && *set.nth(1) == 20 && *set.lower_bound(11) == 20);
  assert(set.extract_range(20, 40) == Set({20, 30}) && set.split_at(2) == Set({50}));
  set.unite(Set{1, 2, 3});
  set.intersect(Set{1, 2, 3, 10});
  set.subtract(Set{2});
  quintet::erase_if(set, [](int key) { return key == 3; });
  assert(set.insert(5).second && set.erase(1) == 1 && set == Set({5, 10}));

  quintet::ordered_map<std::string, int> map{{"a", 1}};
  map["b"] = 2;
  map.try_emplace("c", 3);
  map.insert_or_assign("a", 4);
  assert(map.split("b").at("c") == 3 && map.nth(0)->second == 4 && map.contains("b"));
}

void use_word() {
  using namespace quintet::word;
  static_assert(kMaxLetters >= 256 && kMaxRulesLength >= 1'000'000);
  static_assert(kMaxDigits >= 10'000 && kMaxAnswerDigits >= 100'000);
  const auto [name, oeis, system] = presets()[0];
  assert(name == "thue-morse" && oeis == "A010060" && system == preset(name));
  const Sequence fibonacci(preset("fibonacci"));
  assert(fibonacci.symbol(Row::limit(), Number("1000000000000000000000")) == U'0');
  assert(fibonacci.select(Row::limit(), U'1', 1'000'000) == 2'618'033);
  assert(!fibonacci.size(Row::limit()) && Row(4).number() == Number(4));

  const Sequence algae({.rules = {Rule{U'A', U"AB"}, {U'B', U"A"}}, .start = {}, .coding = {}});
  std::string text;
  algae.slice(30, 1, 8, [&](std::string_view piece) { text += piece; });
  assert(text == "ABAABABA" && algae.system().start == Word(U"A"));
  assert(algae.count(5, 8).at(Letter{U'B'}) == 3 && algae.size(5) == Number(8));
  const Descent descent = algae.descent(3, 2);
  assert(descent.row == 3 && descent.offset == 0 && descent.legs[0].times >= 1);
  assert(algae.descent_to(3, U'B', 1).legs[0].children == descent.legs[0].children);
}

}  // namespace

int main() {
  use_control();
  use_lane();
  use_puzzle();
  use_terrain();
  use_tree();
  use_containers();
  use_word();
}
