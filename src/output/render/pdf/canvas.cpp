#include "render/pdf/canvas.hpp"

#include <cairo-ft.h>
#include <cairo-pdf.h>
#include <fmt/core.h>

#include <mutex>
#include <numbers>

#include "render/document/blocks.hpp"
#include "render/picture.hpp"
#include "util/say.hpp"

namespace basiscope {

template <auto Destroy>
struct Release {
  template <class T>
  void operator()(T* object) const {
    Destroy(object);
  }
};

using FontFace = std::unique_ptr<cairo_font_face_t, Release<cairo_font_face_destroy>>;

namespace {

/// Cairo caches a font beyond its use, so it gets its own share of the face.
FontFace font_face_of(const Typeface& typeface) {
  using Share = std::shared_ptr<FT_FaceRec_>;
  static const cairo_user_data_key_t key{};
  // Linked statically on Windows, Cairo sets up its locks with the first pattern, and a font would hang
  // before.
  static std::once_flag locks;
  std::call_once(locks, [] { cairo_pattern_destroy(cairo_pattern_create_rgb(0, 0, 0)); });
  FontFace face(cairo_ft_font_face_create_for_ft_face(typeface.face().get(), FT_LOAD_NO_HINTING));
  cairo_font_face_set_user_data(face.get(), &key, new Share(typeface.face()),
                                [](void* share) { delete static_cast<Share*>(share); });
  return face;
}

cairo_status_t collect(void* bytes, const unsigned char* data, unsigned size) try {
  static_cast<std::string*>(bytes)->append(reinterpret_cast<const char*>(data), size);
  return CAIRO_STATUS_SUCCESS;
} catch (const std::bad_alloc&) {
  return CAIRO_STATUS_NO_MEMORY;
}

}  // namespace

struct Canvas::Cairo {
  FontFace regular;
  FontFace bold;
  std::unique_ptr<cairo_surface_t, Release<cairo_surface_destroy>> surface;
  std::unique_ptr<cairo_t, Release<cairo_destroy>> context{cairo_create(surface.get())};
};

Canvas::Canvas(const std::string& title)
    : cairo_(new Cairo{font_face_of(regular_), font_face_of(bold_),
                       decltype(Cairo::surface)(
                           cairo_pdf_surface_create_for_stream(collect, &bytes_, a4::width, a4::height))}) {
  cairo_pdf_surface_set_metadata(cairo_->surface.get(), CAIRO_PDF_METADATA_TITLE, title.c_str());
  cairo_pdf_surface_set_metadata(cairo_->surface.get(), CAIRO_PDF_METADATA_CREATOR, "basiscope");
  cairo_set_line_join(cairo_->context.get(), CAIRO_LINE_JOIN_ROUND);
}

Canvas::~Canvas() = default;

void Canvas::use(Colour colour) {
  const auto channel = [colour](unsigned shift) { return (colour >> shift & 0xFFU) / 255.0; };
  cairo_set_source_rgb(cairo_->context.get(), channel(16), channel(8), channel(0));
}

void Canvas::write(const std::string& text, Point at, const Pen& pen, double anchor) {
  cairo_t* const context = cairo_->context.get();
  lacked_glyphs_ = lacked_glyphs_ || !typeface(pen.bold).can_show(text);
  use(pen.colour);
  cairo_set_font_face(context, pen.bold ? cairo_->bold.get() : cairo_->regular.get());
  cairo_set_font_size(context, pen.size);
  cairo_move_to(context, at.x - anchor * width(text, pen), at.y);
  cairo_show_text(context, text.c_str());
  cairo_new_path(context);
}

void Canvas::fill(Box box, Colour colour) {
  use(colour);
  cairo_rectangle(cairo_->context.get(), box.left, box.top, box.width, box.height);
  cairo_fill(cairo_->context.get());
}

void Canvas::stroke(std::span<const Point> points, Colour colour, double width) {
  use(colour);
  for (const Point point : points) cairo_line_to(cairo_->context.get(), point.x, point.y);
  cairo_set_line_width(cairo_->context.get(), width);
  cairo_stroke(cairo_->context.get());
}

void Canvas::rule(Point from, Point to, Colour colour) {
  stroke(std::array{from, to}, colour, 0.5);
}

void Canvas::dot(Point centre, double radius, Colour colour) {
  use(colour);
  cairo_arc(cairo_->context.get(), centre.x, centre.y, radius, 0, 2 * std::numbers::pi);
  cairo_fill(cairo_->context.get());
}

void Canvas::show(const Picture& picture, Box box) {
  cairo_t* const context = cairo_->context.get();
  std::vector<std::uint32_t> pixels = pixels_of(picture);
  const decltype(Cairo::surface) image(
      cairo_image_surface_create_for_data(reinterpret_cast<unsigned char*>(pixels.data()), CAIRO_FORMAT_RGB24,
                                          picture.width, picture.height, 4 * picture.width));
  cairo_save(context);
  cairo_translate(context, box.left, box.top);
  cairo_scale(context, box.width / picture.width, box.height / picture.height);
  cairo_set_source_surface(context, image.get(), 0, 0);
  cairo_paint(context);
  cairo_restore(context);
  // This makes the page take its own copy of the pixels.
  cairo_surface_finish(image.get());
}

void Canvas::bookmark(const std::string& text, int level, double y) {
  const std::string link = fmt::format("page={} pos=[0 {:.0f}]", page_, y);
  const int id = cairo_pdf_surface_add_outline(
      cairo_->surface.get(), level == 1 ? CAIRO_PDF_OUTLINE_ROOT : section_, text.c_str(), link.c_str(), {});
  if (level == 1) section_ = id;
}

void Canvas::anchor(int number, const std::function<void()>& paint) {
  cairo_tag_begin(cairo_->context.get(), CAIRO_TAG_DEST, fmt::format("name='section{}'", number).c_str());
  paint();
  cairo_tag_end(cairo_->context.get(), CAIRO_TAG_DEST);
}

void Canvas::link(int number, const std::function<void()>& paint) {
  cairo_tag_begin(cairo_->context.get(), CAIRO_TAG_LINK, fmt::format("dest='section{}'", number).c_str());
  paint();
  cairo_tag_end(cairo_->context.get(), CAIRO_TAG_LINK);
}

void Canvas::end_page() {
  cairo_show_page(cairo_->context.get());
  ++page_;
}

void Canvas::finish(const Sink& sink) {
  cairo_surface_finish(cairo_->surface.get());
  for (const cairo_status_t status :
       {cairo_status(cairo_->context.get()), cairo_surface_status(cairo_->surface.get())}) {
    if (status != CAIRO_STATUS_SUCCESS)
      throw Failure({.cause = say("the PDF cannot be made ({reason})", cairo_status_to_string(status)),
                     .remedy = say("Choose another format.")});
  }
  sink(bytes_);
}

}  // namespace basiscope
