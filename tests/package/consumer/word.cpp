#include <quintet/word.hpp>

int main() {
  namespace word = quintet::word;
  return word::Sequence(word::preset("thue-morse")).symbol(4, 5) == U'1' ? 0 : 1;
}
