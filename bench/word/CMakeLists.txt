quintet_benchmark(word quintet::word_text)
target_compile_definitions(bench_word PRIVATE
  QUINTET_SAGE_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/sage_fibonacci.py")
