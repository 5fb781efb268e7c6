#pragma once

#include <memory>
#include <string>
#include <vector>

struct FT_FaceRec_;

namespace basiscope {

/// The embedded Liberation Sans, regular or bold. It has the widths of Arial, which Word documents use.
class Typeface {
 public:
  explicit Typeface(bool bold);

  double width(std::string_view text, double size) const;
  bool can_show(std::string_view text) const;

  /// Breaks at blanks, and within a word that is wider than a line. The first line is shorter by `indent`.
  std::vector<std::string> wrap(std::string_view text, double size, double line_width,
                                double indent = 0) const;
  /// `text`, cut and ending in an ellipsis if it is too wide.
  std::string fit(std::string_view text, double size, double line_width) const;

  const std::shared_ptr<FT_FaceRec_>& face() const { return face_; }

 private:
  /// How many bytes at the start of `text` fit; at least one character.
  std::size_t fitting_bytes(std::string_view text, double size, double room) const;
  double advance(char32_t character) const;

  std::shared_ptr<FT_FaceRec_> face_;
};

}  // namespace basiscope
