#include "render/pdf/treemap.hpp"

#include <cmath>
#include <numeric>

namespace basiscope {
namespace {

/// A box for each value, in proportion. Halves the values, and cuts the box across its longer side.
void divide(std::span<const double> values, Box box, std::vector<Box>& boxes) {
  if (values.size() == 1) return boxes.push_back(box);
  const double all = std::accumulate(values.begin(), values.end(), 0.0);
  std::size_t count = 1;
  double part = values.front();
  while (count + 1 < values.size() && part + values[count] / 2 < all / 2) part += values[count++];
  const bool is_wide = box.width >= box.height;
  const double cut = (is_wide ? box.width : box.height) * part / all;
  divide(values.first(count),
         is_wide ? Box{box.left, box.top, cut, box.height} : Box{box.left, box.top, box.width, cut}, boxes);
  divide(values.subspan(count),
         is_wide ? Box{box.left + cut, box.top, box.width - cut, box.height}
                 : Box{box.left, box.top + cut, box.width, box.height - cut},
         boxes);
}

Box without_margin(Box box, double margin) {
  return {box.left, box.top, std::max(0.1, box.width - margin), std::max(0.1, box.height - margin)};
}

void draw_tile(const Plot::Tile& tile, Box box, bool names_its_group, Canvas& canvas) {
  constexpr double size = 7.5;
  constexpr double narrowest = 34;
  canvas.fill(without_margin(box, 0.5), tile.colour);
  std::vector<std::string> lines{tile.label, format_bytes({std::llround(tile.value)})};
  if (names_its_group) lines.insert(lines.begin(), tile.group);
  for (std::size_t i = 0; i < lines.size() && box.width >= narrowest; ++i) {
    const double baseline = 10 * static_cast<double>(i + 1);
    const bool is_bold = names_its_group && i == 0;
    if (baseline + 3 < box.height)
      canvas.write(canvas.typeface(is_bold).fit(lines[i], size, box.width - 6),
                   {box.left + 3, box.top + baseline}, {size, colours::white, is_bold});
  }
}

}  // namespace

void draw_treemap(const Plot& plot, Box box, Canvas& canvas) {
  std::vector<std::vector<double>> groups;
  std::vector<double> sums;
  for (const Plot::Tile& tile : plot.tiles) {
    if (groups.empty() || std::prev(&tile)->group != tile.group) {
      groups.emplace_back();
      sums.push_back(0);
    }
    groups.back().push_back(tile.value);
    sums.back() += tile.value;
  }
  std::vector<Box> frames;
  divide(sums, box, frames);
  auto tile = plot.tiles.begin();
  for (std::size_t i = 0; i < groups.size(); ++i) {
    std::vector<Box> boxes;
    divide(groups[i], without_margin(frames[i], 2), boxes);
    for (const Box& each : boxes) draw_tile(*tile++, each, &each == boxes.data(), canvas);
  }
}

}  // namespace basiscope
