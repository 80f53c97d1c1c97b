#include "terrain/gis/gdal/archives.hpp"

#include <cpl_string.h>
#include <fcntl.h>
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <vector>

#include "common/core/descriptor.hpp"
#include "terrain/gis/gdal/opening.hpp"
#include "terrain/gis/gdal/recognition.hpp"

namespace quintet::raster::gdal {
namespace {

constexpr std::string_view kGzipSignature = "\x1F\x8B\x08";
constexpr std::string_view kZipSignature = "PK\x03";

std::string signature_of(const std::string& name) {
  const File file(VSIFOpenL(name.c_str(), "rb"));
  std::string head(3, '\0');
  return file && VSIFReadL(head.data(), head.size(), 1, file.get()) == 1 ? head : "";
}

bool has_extension(const std::filesystem::path& path, const char* extension) {
  return EQUAL(path.extension().c_str(), extension);
}

/// GDAL, too, knows these by their names alone.
bool is_tar(const std::filesystem::path& path) {
  return has_extension(path, ".tar") || has_extension(path, ".tgz") ||
         (has_extension(path, ".gz") && has_extension(path.stem(), ".tar"));
}

/// `root` is GDAL's name for the archive as a folder.
std::string member_under(const std::string& root, const std::string& archive) {
  const CPLStringList entries(VSIReadDirRecursive(root.c_str()));
  std::vector<std::string> files;
  std::vector<std::string> folders;
  for (int i = 0; i < entries.size(); ++i) {
    const std::string entry = root + '/' + entries[i];
    if (entry.find("/__MACOSX/") != std::string::npos || entry.ends_with("/.DS_Store")) continue;
    if (!entry.ends_with('/')) {
      files.push_back(entry);
    } else if (std::ranges::count(std::string_view(entries[i]), '/') == 1) {
      folders.push_back(entry.substr(0, entry.size() - 1));
    }
  }
  // A Zarr store is a folder of countless files, and may be the archive itself.
  const auto is_store = [](const std::string& folder) {
    return is_virtual_file(folder + "/.zgroup") || is_virtual_file(folder + "/zarr.json");
  };
  if (is_store(root)) return root;
  std::vector<std::string> rasters;
  std::ranges::copy_if(folders, std::back_inserter(rasters), is_store);
  if (rasters.empty()) rasters = rasters_among(files);
  if (rasters.empty()) rasters = rasters_among(folders);
  if (rasters.empty()) std::ranges::copy_if(files, std::back_inserter(rasters), is_identified);
  if (rasters.size() > 1) {
    throw_choices(archive, fmt::format("{} rasters", rasters.size()), rasters);
  }
  if (!rasters.empty()) return rasters.front();
  std::erase_if(files, [](const std::string& file) {
    return file.ends_with(".aux.xml") || has_extension(file, ".prj");
  });
  if (files.size() > 1) throw_choices(archive, fmt::format("{} files", files.size()), files);
  return files.empty() ? "" : files.front();
}

void copy_out(const std::string& member, const std::filesystem::path& target,
              const Control& control) {
  Session::forget();
  const File from(VSIFOpenL(member.c_str(), "rb"));
  if (!from) throw_read_failure(member);
  const Descriptor to(::open(target.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  std::vector<char> buffer(1 << 20);
  for (std::size_t count = buffer.size(); count == buffer.size();) {
    control.throw_if_cancelled();
    control.report({"unpacking"});
    count = VSIFReadL(buffer.data(), 1, buffer.size(), from.get());
    if (!to || !write_all(to.get(), {buffer.data(), count})) {
      throw IoError(fmt::format("cannot unpack '{}' into '{}' (TMPDIR chooses the place): {}",
                                member, target.parent_path().string(),
                                std::generic_category().message(errno)));
    }
  }
  if (Session::failure()) throw_read_failure(member);
}

}  // namespace

bool is_virtual_file(const std::string& name) {
  VSIStatBufL status{};
  return VSIStatExL(name.c_str(), &status, VSI_STAT_EXISTS_FLAG | VSI_STAT_NATURE_FLAG) == 0 &&
         VSI_ISREG(status.st_mode);
}

bool is_archive(const std::string& name) {
  const std::string signature = signature_of(name);
  return signature == kGzipSignature || signature == kZipSignature || is_tar(name);
}

std::string member_of(const std::string& archive) {
  if (is_tar(archive)) return member_under("/vsitar/" + archive, archive);
  if (signature_of(archive) == kGzipSignature) return "/vsigzip/" + archive;
  // GDAL finds the end of an archive's path by its extension, or else by braces.
  return member_under("/vsizip/" + (has_extension(archive, ".zip") ? archive : '{' + archive + '}'),
                      archive);
}

std::string path_in(const std::string& name) {
  const std::size_t start = name.find(":\"");
  const std::size_t end = start == std::string::npos ? start : name.find('"', start + 2);
  return end == std::string::npos ? name : name.substr(start + 2, end - start - 2);
}

std::filesystem::path file_behind(std::string_view name) {
  while (name.starts_with("/vsi")) {
    const std::size_t end = name.find(name.starts_with("/vsisubfile/") ? ',' : '/', 1);
    if (end == std::string_view::npos) return {};
    name.remove_prefix(end + 1);
    if (name.starts_with('{')) name = name.substr(1, name.rfind('}') - 1);
  }
  std::filesystem::path path = name;
  std::error_code ignored;
  for (; path.has_relative_path(); path = path.parent_path()) {
    if (std::filesystem::is_regular_file(path, ignored)) return path;
  }
  return {};
}

std::optional<Unpacked> unpack(const std::string& name, const std::filesystem::path& folder,
                               const Control& control) {
  const Session session;
  const std::string path = path_in(name);
  const bool is_member = path.starts_with("/vsi");
  if (!is_member && !is_archive(path)) return std::nullopt;
  Unpacked unpacked{.name = name, .member = is_member ? path : member_of(path)};
  if (!is_virtual_file(unpacked.member)) return std::nullopt;
  unpacked.archive = file_behind(unpacked.member);

  const bool is_gzip = unpacked.member.starts_with("/vsigzip/");
  const std::filesystem::path member = unpacked.member;
  unpacked.copy =
      folder / (is_gzip && has_extension(member, ".gz") ? member.stem() : member.filename());
  copy_out(member, unpacked.copy, control);
  for (const std::filesystem::path sidecar :
       is_gzip ? std::vector<std::string>() : namesakes_of(member)) {
    if (is_virtual_file(sidecar)) copy_out(sidecar, folder / sidecar.filename(), control);
  }
  unpacked.name.replace(name.find(path), path.size(), unpacked.copy);
  return unpacked;
}

}  // namespace quintet::raster::gdal
