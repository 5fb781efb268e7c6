#include "render/picture.hpp"

#include <stb/stb_image.h>

#include <memory>

namespace basiscope {
namespace {

const stbi_uc* bytes_of(const Picture& picture) {
  return reinterpret_cast<const stbi_uc*>(picture.bytes.data());
}

}  // namespace

Result<Picture> read_picture(std::string bytes) {
  constexpr int longest_side = 4000;
  Picture picture{std::move(bytes)};
  if (picture.bytes.size() <= largest_picture &&
      stbi_info_from_memory(bytes_of(picture), static_cast<int>(picture.bytes.size()), &picture.width,
                            &picture.height, nullptr) != 0 &&
      std::max(picture.width, picture.height) <= longest_side && !pixels_of(picture).empty())
    return picture;
  return fail({.cause = say("this is no picture that can be used as a logo"),
               .remedy = say("Save it as PNG or JPEG, with at most {size} and {pixels} pixels a side.",
                             Bytes{largest_picture}, longest_side)});
}

std::vector<std::uint32_t> pixels_of(const Picture& picture) {
  int width = 0;
  int height = 0;
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(bytes_of(picture), static_cast<int>(picture.bytes.size()), &width, &height,
                            nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded) return {};
  std::vector<std::uint32_t> pixels(static_cast<std::size_t>(width) * static_cast<std::size_t>(height));
  for (const stbi_uc* rgba = decoded.get(); std::uint32_t & pixel : pixels) {
    const auto on_white = [&](int channel) { return 255U - (255U - rgba[channel]) * rgba[3] / 255U; };
    pixel = on_white(0) << 16U | on_white(1) << 8U | on_white(2);
    rgba += STBI_rgb_alpha;
  }
  return pixels;
}

}  // namespace basiscope
