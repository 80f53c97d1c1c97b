// GDAL reaches a network through its virtual file systems, through drivers for web services and
// databases, through libraries that take a URL for a path, and through PROJ. A mosaic can name any
// of these at any depth, so each is closed where GDAL itself would use it.

#include <cpl_http.h>
#include <cpl_string.h>
#include <cpl_vsi_virtual.h>
#include <gdal_priv.h>
#include <ogr_srs_api.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "terrain/gis/gdal/session.hpp"
#include "terrain/gis/offline.hpp"

namespace quintet::raster::gdal {
namespace {

constexpr std::array<std::string_view, 7> kLocalFileSystems = {
    "/vsimem/", "/vsizip/", "/vsigzip/", "/vsitar/", "/vsi7z/", "/vsirar/", "/vsisubfile/"};

constexpr std::array kNetworkDrivers = {
    "WMS",          "WMTS",       "WCS",           "HTTP",      "DAAS",       "EEDAI",
    "PLMOSAIC",     "NGW",        "PostGISRaster", "GeoRaster", "DODS",       "PLSCENES",
    "JPIPKAK",      "OGCAPI",     "WFS",           "OAPIF",     "CSW",        "EEDA",
    "Carto",        "AmigoCloud", "Elasticsearch", "MongoDBv3", "PostgreSQL", "MySQL",
    "MSSQLSpatial", "ODBC",       "ADBC",          "OCI",       "HANA",       "OGR_OGDI"};

/// What was taken out of GDAL. Never destroyed, since GDAL keeps pointers into it.
struct Withdrawn {
  std::list<std::string> prefixes;
  std::vector<VSIFilesystemHandler*> file_systems;
  std::vector<GDALDriver*> drivers;
};

Withdrawn& withdrawn() {
  static auto* const instance = new Withdrawn;
  return *instance;
}

void withdraw_file_system(std::string_view name) {
  std::string& prefix = withdrawn().prefixes.emplace_back(name);
  withdrawn().file_systems.push_back(VSIFileManager::GetHandler(prefix.c_str()));
  VSIFilesystemPluginCallbacksStruct* const refusal = VSIAllocFilesystemPluginCallbacksStruct();
  refusal->pUserData = &prefix;
  refusal->stat = [](void*, const char*, VSIStatBufL*, int) { return -1; };
  refusal->open = [](void* own_prefix, const char* path, const char*) -> void* {
    report_network_source(*static_cast<std::string*>(own_prefix) + path);
    errno = EACCES;
    return nullptr;
  };
  VSIInstallPluginHandler(prefix.c_str(), refusal);
  VSIFreeFilesystemPluginCallbacksStruct(refusal);
}

/// A driver that opens nothing. GDAL asks it first, and stops looking if it reports a failure.
GDALDataset* refuse_network_source(GDALOpenInfo* source) {
  const auto serves_it = [source](GDALDriver* driver) {
    return driver->pfnIdentify != nullptr && driver->pfnIdentify(source) > 0;
  };
  if ((source->fpL == nullptr && holds_url(source->pszFilename)) ||
      std::ranges::any_of(withdrawn().drivers, serves_it)) {
    report_network_source(source->pszFilename);
  }
  return nullptr;
}

/// A local vector file may link to its schema or its coordinate system, which GDAL would fetch.
CPLHTTPResult* refuse_fetch(const char* url, CSLConstList options, GDALProgressFunc /*unused*/,
                            void* /*unused*/, CPLHTTPFetchWriteFunc /*unused*/, void* /*unused*/,
                            void* /*unused*/) {
  auto* const result = static_cast<CPLHTTPResult*>(CPLCalloc(1, sizeof(CPLHTTPResult)));
  if (CSLFetchNameValue(options, "CLOSE_PERSISTENT") == nullptr) {
    report_network_source(url);
    result->nStatus = 1;
  }
  return result;
}

void register_local_drivers() {
  GDALAllRegister();
  GDALDriverManager& manager = *GetGDALDriverManager();
  for (const char* const name : kNetworkDrivers) {
    if (GDALDriver* const driver = manager.GetDriverByName(name)) {
      manager.DeregisterDriver(driver);
      withdrawn().drivers.push_back(driver);
    }
  }
  std::vector<GDALDriver*> local;
  while (manager.GetDriverCount() > 0) {
    local.push_back(manager.GetDriver(0));
    manager.DeregisterDriver(local.back());
  }
  auto* const gate = new GDALDriver;  // GDAL owns what it registers.
  gate->SetDescription("QuintetLocalOnly");
  gate->SetMetadataItem(GDAL_DCAP_RASTER, "YES");
  gate->SetMetadataItem(GDAL_DCAP_VECTOR, "YES");
  gate->pfnOpen = refuse_network_source;
  manager.RegisterDriver(gate);
  for (GDALDriver* const driver : local) manager.RegisterDriver(driver);
}

}  // namespace

void refuse_network() {
  register_local_drivers();
  const CPLStringList prefixes(VSIGetFileSystemsPrefixes());
  for (int i = 0; i < prefixes.size(); ++i) {
    const std::string_view prefix = prefixes[i];
    if (std::ranges::find(kLocalFileSystems, prefix) == kLocalFileSystems.end()) {
      withdraw_file_system(prefix);
    }
  }
  withdraw_file_system("/vsicurl?");  // GDAL leaves this one out of its list.
  CPLHTTPSetFetchCallback(refuse_fetch, nullptr);
  OSRSetPROJEnableNetwork(FALSE);
}

}  // namespace quintet::raster::gdal
