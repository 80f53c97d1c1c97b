quintet_front_end(teach . EXCEPT ^generate/
  PUBLIC quintet::common_command PRIVATE quintet::teach_generate quintet::check_contest TBB::tbb)

quintet_embed(quintet_teach embedded.cpp.in
  judge/drivers/*.* ${PROJECT_SOURCE_DIR}/docs/lessons/*.md)
