#include "terrain/engine/drainage/flow_store.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cstdlib>
#include <string>
#include <system_error>

#include "terrain/engine/drainage/d8.hpp"
#include "terrain/engine/drainage/drain_plan.hpp"

namespace quintet::terrain {
namespace {

std::string temporary_folder() {
  const char* const named = std::getenv("TMPDIR");
  return named != nullptr && *named != '\0' ? named : "/tmp";
}

[[noreturn]] void fail_to_keep_directions(int error) {
  throw IoError(fmt::format(
      "cannot keep the flow directions, a byte a cell, in '{}': {}; set TMPDIR to another folder",
      temporary_folder(), std::generic_category().message(error)));
}

}  // namespace

FlowStore::FlowStore(const FlowView& flow, const Control& control)
    : whole_(flow.shape), readable_(flow.codes.data()) {
  require_one_a_cell(flow.codes.size(), whole_, "directions");
  windows_ = cut({{}, whole_}, band_of(whole_, control));
}

FlowStore::FlowStore(Shape whole, Shape window, std::uint8_t* bytes)
    : whole_(whole), windows_(cut({{}, whole}, window)), writable_(bytes), readable_(bytes) {
  if (bytes != nullptr) return;
  std::string name = temporary_folder() + "/quintet-XXXXXX";
  file_ = Descriptor(mkostemp(name.data(), O_CLOEXEC));
  if (!file_) fail_to_keep_directions(errno);
  unlink(name.c_str());
  // A full disk then shows before any work is done.
  const int error = posix_fallocate(file_.get(), 0, static_cast<off_t>(whole.cells()));
  if (error != 0) fail_to_keep_directions(error);
}

FlowPart FlowStore::read(const Window& window) {
  if (!file_) return {whole_, window, {readable_, whole_.cells()}, {{}, whole_}};
  const Window covered = with_halo(window, whole_);
  transfer(Transfer::load, covered, buffer_.claim(covered.shape.cells()));
  return {whole_, window, {buffer_.data(), covered.shape.cells()}, covered};
}

void FlowStore::copy(const Window& window, std::uint8_t* codes) const {
  if (!file_) return from_array(readable_, whole_.columns)(window, codes);
  transfer(Transfer::load, window, codes);
}

void FlowStore::write(const Window& window, const std::uint8_t* codes) {
  edit(window, OldBytes::dropped, [&](Plane<std::uint8_t> plane) {
    into_array(plane.values, plane.covered.shape.columns)(
        {relative_to(plane.covered, window.origin), window.shape}, {codes, window.shape.cells()});
  });
}

void FlowStore::edit(const Window& window, OldBytes old,
                     const std::function<void(Plane<std::uint8_t>)>& change) {
  if (!file_) return change({writable_, {{}, whole_}});
  // These windows may be far larger than those that are read, so their room is not kept.
  Scratch<std::uint8_t> bytes;
  prefer_huge_pages(bytes.claim(window.shape.cells()), window.shape.cells());
  if (old == OldBytes::kept) transfer(Transfer::load, window, bytes.data());
  change({bytes.data(), window});
  transfer(Transfer::save, window, bytes.data());
}

void FlowStore::transfer(Transfer way, const Window& window, std::uint8_t* bytes) const {
  const std::uint64_t rows_at_once = window.shape.columns == whole_.columns ? window.shape.rows : 1;
  for (std::uint64_t row = window.origin.row; row < end_row(window); row += rows_at_once) {
    auto position = static_cast<off_t>(row * whole_.columns + window.origin.column);
    for (std::size_t left = rows_at_once * window.shape.columns; left > 0;) {
      const ssize_t moved = way == Transfer::load ? pread(file_.get(), bytes, left, position)
                                                  : pwrite(file_.get(), bytes, left, position);
      if (moved < 0 && errno == EINTR) continue;
      if (moved <= 0) fail_to_keep_directions(moved < 0 ? errno : EIO);
      bytes += moved;
      position += moved;
      left -= moved;
    }
  }
}

}  // namespace quintet::terrain
