#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/sink.hpp"

namespace basiscope {

/// Printable text as XML content, or as the value of an attribute.
std::string xml_text(std::string_view text);

/// The parts of an Office document, and what refers to each.
class Package {
 public:
  struct Kind {
    /// The end of the content type after "application/vnd.openxmlformats-", and of the relation's type. A
    /// picture has no content type here, since its extension gives that.
    std::string_view content;
    std::string_view relation;
  };

  /// `owner` is the part that refers to it, or empty for the package. Returns the id by which it does.
  std::string add(const std::string& owner, const std::string& path, Kind kind, std::string content);

  /// As a zip file.
  void write(const Sink& sink) const;

 private:
  struct Part {
    std::string owner;
    std::string path;
    Kind kind;
    std::string content;
    std::string id;
  };
  std::vector<Part> parts_;
};

}  // namespace basiscope
