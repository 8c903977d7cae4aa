#include "app/formats/exr.hpp"

#include "app/system/threads.hpp"

#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfIO.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStringAttribute.h>
#include <ImfThreading.h>

#include <mutex>

namespace isomarch {
namespace {

constexpr const char* fingerprint_attribute = "isomarchFingerprint";

/// OpenEXR makes its last writes in a destructor, which swallows errors. So the first one is kept for later.
class Stream : public Imf::OStream {
 public:
  explicit Stream(WholeFile& file) : Imf::OStream(""), file_(file) {}

  void write(const char* bytes, int count) override {
    attempt([&] { file_.write({bytes, static_cast<size_t>(count)}); });
    position_ += count;
  }
  std::uint64_t tellp() override { return position_; }
  void seekp(std::uint64_t position) override {
    attempt([&] { file_.seek(position); });
    position_ = position;
  }
  void throw_any_failure() const {
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  void attempt(const auto& action) {
    try {
      if (!failure_) action();
    } catch (const std::exception&) {
      failure_ = std::current_exception();
    }
  }

  WholeFile& file_;
  std::uint64_t position_ = 0;
  std::exception_ptr failure_;
};

void use_all_cores() {
  static std::once_flag once;
  std::call_once(once, Imf::setGlobalThreadCount, usable_cores());
}

Imath::Box2i window_of(const Region& region) {
  const glm::ivec2 last = region.origin + region.size - 1;
  return {{region.origin.x, region.origin.y}, {last.x, last.y}};
}

Region region_of(const Imath::Box2i& window) {
  return {{window.min.x, window.min.y}, {window.size().x + 1, window.size().y + 1}};
}

Imf::PixelType type_of(const Channel& channel) { return channel.half ? Imf::HALF : Imf::FLOAT; }

Imf::FrameBuffer slices_of(Canvas& canvas) {
  Imf::FrameBuffer buffer;
  for (const Channel& channel : canvas.channels()) {
    buffer.insert(channel.name, Imf::Slice::Make(type_of(channel), &canvas.bytes()[channel.offset],
                                                 window_of(canvas.region()), canvas.pixel_bytes()));
  }
  return buffer;
}

}  // namespace

void write_exr(WholeFile& file, Canvas& canvas) {
  use_all_cores();
  Imf::Header header(window_of({{0, 0}, canvas.whole_size()}), window_of(canvas.region()));
  header.compression() = Imf::ZIP_COMPRESSION;
  for (const Channel& channel : canvas.channels()) header.channels().insert(channel.name, type_of(channel));
  if (!canvas.fingerprint.empty()) header.insert(fingerprint_attribute, Imf::StringAttribute(canvas.fingerprint));
  Stream stream(file);
  {
    Imf::OutputFile output(stream, header);
    output.setFrameBuffer(slices_of(canvas));
    output.writePixels(canvas.region().size.y);
  }
  stream.throw_any_failure();
}

Canvas read_exr(const std::filesystem::path& path) {
  use_all_cores();
  Imf::InputFile file(path.c_str());
  const Imf::Header& header = file.header();
  std::vector<Layer> layers;
  for (const LayerFormat& format : layer_formats()) {
    if (format.layer == Layer::Color || header.channels().findChannel(format.channels[0]) != nullptr) {
      layers.push_back(format.layer);
    }
  }
  Canvas canvas(region_of(header.displayWindow()).size, region_of(header.dataWindow()), layers);
  file.setFrameBuffer(slices_of(canvas));
  file.readPixels(header.dataWindow().min.y, header.dataWindow().max.y);
  return canvas;
}

std::string read_exr_fingerprint(const std::filesystem::path& path) {
  const Imf::InputFile file(path.c_str());
  const auto* attribute = file.header().findTypedAttribute<Imf::StringAttribute>(fingerprint_attribute);
  return attribute != nullptr ? attribute->value() : "";
}

}  // namespace isomarch
