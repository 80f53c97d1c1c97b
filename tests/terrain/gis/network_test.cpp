#include <arpa/inet.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/socket.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "common/core/descriptor.hpp"
#include "terrain/gis/fixtures.hpp"
#include "terrain/gis/module.hpp"
#include "terrain/gis/offline.hpp"
#include "terrain/gis/raster.hpp"

namespace quintet::test {
namespace {

/// Counts connections to a loopback port, and hangs up on each. It points GDAL's and PROJ's default
/// hosts and any proxy at itself, so that a broken guard reaches nothing else.
class Listener {
 public:
  Listener() : socket_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)) {
    address_.sin_family = AF_INET;
    address_.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address_;
    if (bind(socket_.get(), address(), size) != 0 || listen(socket_.get(), 16) != 0 ||
        getsockname(socket_.get(), address(), &size) != 0) {
      throw std::runtime_error("cannot listen on loopback");
    }
    const std::string host = fmt::format("127.0.0.1:{}", ntohs(address_.sin_port));
    url_ = "http://" + host;
    settings_ = {{"AWS_S3_ENDPOINT", host},
                 {"AWS_NO_SIGN_REQUEST", "YES"},
                 {"AWS_HTTPS", "NO"},
                 {"AWS_VIRTUAL_HOSTING", "FALSE"},
                 {"PROJ_NETWORK", "ON"},
                 {"PROJ_NETWORK_ENDPOINT", url_},
                 {"PROJ_USER_WRITABLE_DIRECTORY", cache_.path()},
                 {"http_proxy", url_},
                 {"https_proxy", url_}};
    for (const auto& [name, value] : settings_) setenv(name, value.c_str(), 1);
    thread_ = std::jthread([this](const std::stop_token& stop) {
      for (pollfd ready{socket_.get(), POLLIN, 0}; !stop.stop_requested();) {
        if (poll(&ready, 1, 10) <= 0) continue;
        ++connections_;
        const Descriptor dropped(accept(socket_.get(), nullptr, nullptr));
      }
    });
  }

  ~Listener() {
    for (const auto& [name, value] : settings_) unsetenv(name);
  }

  [[nodiscard]] const std::string& url() const { return url_; }

  /// Connects once itself, which shows that it counts and that none is still waiting.
  int connections_by_others() {
    const Descriptor probe(socket(AF_INET, SOCK_STREAM, 0));
    char byte = 0;
    if (connect(probe.get(), address(), sizeof address_) != 0 || read(probe.get(), &byte, 1) != 0) {
      return -1;
    }
    return connections_ - 1;
  }

 private:
  sockaddr* address() { return reinterpret_cast<sockaddr*>(&address_); }

  ScratchFolder cache_;
  Descriptor socket_;
  sockaddr_in address_{};
  std::string url_;
  std::vector<std::pair<const char*, std::string>> settings_;
  std::atomic<int> connections_ = 0;
  std::jthread thread_;
};

std::string map_service_text(const std::string& url) {
  return fmt::format(
      "<GDAL_WMS><Service name='TMS'><ServerUrl>{}/${{z}}/${{x}}/${{y}}.png</ServerUrl></Service>"
      "<DataWindow><UpperLeftX>0</UpperLeftX><UpperLeftY>1</UpperLeftY><LowerRightX>1</LowerRightX>"
      "<LowerRightY>0</LowerRightY><TileLevel>0</TileLevel><TileCountX>1</TileCountX>"
      "<TileCountY>1</TileCountY></DataWindow><BandsCount>1</BandsCount></GDAL_WMS>",
      url);
}

TEST(RasterNetwork, TheModuleRefusesVectorSourcesToo) {
  Listener listener;
  const ScratchFolder folder;
  const std::string& url = listener.url();
  const auto refusal = [](const std::string& name) {
    return thrown<InputError>([&] { raster::gdal_module().read_vector(name, {{2, 2}}, {}, {}); });
  };
  for (const std::string& source :
       {url + "/sea.geojson", "/vsicurl/" + url + "/sea.gpkg", "WFS:" + url + "/wfs"}) {
    const std::string linking =
        folder.write("sea.vrt", "<OGRVRTDataSource><OGRVRTLayer name='sea'><SrcDataSource>" +
                                    source + "</SrcDataSource></OGRVRTLayer></OGRVRTDataSource>");
    EXPECT_THAT(refusal(source), HasSubstr("network"));
    EXPECT_THAT(refusal(linking), HasSubstr("network")) << source;
  }
  EXPECT_THAT(
      refusal(folder.write("sea.geojson", R"({"type":"FeatureCollection","features":[],"crs":)"
                                          R"({"type":"link","properties":{"href":")" +
                                              url + R"(/crs"}}})")),
      HasSubstr("network"));
  EXPECT_EQ(listener.connections_by_others(), 0);
}

// In this process no kernel filter stands behind the module's own refusals.
TEST(RasterNetwork, TheModuleRefusesEachKindOfSourceAtAnyDepth) {
  Listener listener;
  const ScratchFolder folder;
  const std::string& url = listener.url();
  const std::vector<std::string> sources = {
      url + "/dem.tif",
      "/vsicurl/" + url + "/dem.tif",
      "/vsicurl_streaming/" + url + "/dem.tif",
      "/vsicurl?url=http%3A%2F%2F" + url.substr(7) + "/dem.tif",
      "/vsizip//vsicurl/" + url + "/dem.zip/dem.tif",
      "/vsis3/bucket/dem.tif",
      "NETCDF:\"" + url + "/dem.nc\":z",
      "WMS:" + url + "/wms",
      folder.write("service.tif", map_service_text(url))};
  for (const std::string& source : sources) {
    const auto inner = folder.write("inner.tif", mosaic_text({source}, 2, 2));
    const auto outer = folder.write("outer.dat", mosaic_text({inner}, 2, 2));
    for (const std::string& name : {source, inner, outer}) {
      EXPECT_THAT(thrown<InputError>([&] { cells_read_from(name); }), HasSubstr("network"))
          << source << " through " << name;
    }
  }
  EXPECT_EQ(listener.connections_by_others(), 0);
}

TEST(RasterNetwork, ProjFetchesNoDatumGrid) {
  Listener listener;
  const ScratchFolder folder;
  const auto nad27 = write_raster(folder / "nad27.tif", {1, 1, {0}},
                                  {.transform = Transform{-100, 1, 0, 40, 0, -1}, .epsg = 4267});
  std::array points = {raster::Point{-99.5, 39.5}};
  raster::open(nad27, {}, {})->from_lonlat(points);
  EXPECT_NEAR(points[0].x, -99.5, 0.01);
  EXPECT_EQ(listener.connections_by_others(), 0);
}

TEST(RasterNetwork, TheCommandRefusesUrlsAndMosaicsOfThem) {
  Listener listener;
  const ScratchFolder folder;
  const std::string url = listener.url() + "/dem.tif";
  const auto mosaic = folder.write("dem.txt", mosaic_text({"/vsicurl/" + url}, 2, 2));
  const auto service = folder.write("service.xml", map_service_text(listener.url()));
  EXPECT_THAT(refusal({"swim", url}), HasSubstr("network"));
  EXPECT_THAT(refusal({"swim", service}), HasSubstr("network"));
  EXPECT_THAT(refusal({"fill", mosaic, folder / "out.tif"}), HasSubstr("network"));
  EXPECT_THAT(refusal({"flood", "[[1]]", "--from", "mask:" + url}), HasSubstr("network"));
  EXPECT_EQ(listener.connections_by_others(), 0);
}

TEST(RasterNetwork, TheKernelFilterDeniesSockets) {
  const auto try_socket = [] {
    raster::forbid_sockets();
    _exit(socket(AF_INET, SOCK_STREAM, 0) < 0 && errno == EACCES ? 0 : 1);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(try_socket(), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace quintet::test
