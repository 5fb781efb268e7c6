#pragma once

#include <span>

#include "render/colours.hpp"
#include "render/document/typeface.hpp"
#include "render/sink.hpp"

namespace basiscope {

struct Point {
  double x;
  double y;
};

struct Box {
  double left;
  double top;
  double width;
  double height;

  double right() const { return left + width; }
  double bottom() const { return top + height; }
};

struct Pen {
  double size;
  Colour colour = colours::text;
  bool bold = false;
};

/// A4 pages of a PDF, in points from the top left.
class Canvas {
 public:
  explicit Canvas(const std::string& title);
  Canvas(const Canvas&) = delete;
  Canvas& operator=(const Canvas&) = delete;
  ~Canvas();

  const Typeface& typeface(bool bold) const { return bold ? bold_ : regular_; }
  double width(std::string_view text, const Pen& pen) const {
    return typeface(pen.bold).width(text, pen.size);
  }

  /// `at` is on the baseline, and at the share `anchor` of the text's width.
  void write(const std::string& text, Point at, const Pen& pen, double anchor = 0);
  void fill(Box box, Colour colour);
  void stroke(std::span<const Point> points, Colour colour, double width);
  void rule(Point from, Point to, Colour colour = colours::line);
  void dot(Point centre, double radius, Colour colour);
  void show(const Picture& picture, Box box);

  /// A bookmark of level 1 or 2 on the page at hand.
  void bookmark(const std::string& text, int level, double y);
  /// Makes what `paint` writes a place that links can lead to, or a link to such a place.
  void anchor(int number, const std::function<void()>& paint);
  void link(int number, const std::function<void()>& paint);
  void end_page();
  int page() const { return page_; }

  /// Some text had characters that the font lacks.
  bool lacked_glyphs() const { return lacked_glyphs_; }
  void finish(const Sink& sink);

 private:
  struct Cairo;
  void use(Colour colour);

  Typeface regular_{false};
  Typeface bold_{true};
  std::string bytes_;
  std::unique_ptr<Cairo> cairo_;
  int page_ = 1;
  int section_ = 0;
  bool lacked_glyphs_ = false;
};

}  // namespace basiscope
