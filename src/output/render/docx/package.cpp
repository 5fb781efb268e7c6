#include "render/docx/package.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "render/zip.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr const char* declaration = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";

}  // namespace

std::string xml_text(std::string_view text) {
  std::string escaped;
  while (!text.empty()) {
    const char32_t character = take_character(text).value_or(replacement_character);
    if (character == '<' || character == '>' || character == '&' || character == '"') {
      escaped += fmt::format("&#{};", static_cast<unsigned>(character));
    } else {
      const bool allowed = character >= ' ' && character != 0xFFFE && character != 0xFFFF;
      append_character(escaped, allowed ? character : replacement_character);
    }
  }
  return escaped;
}

std::string Package::add(const std::string& owner, const std::string& path, Kind kind, std::string content) {
  if (path.ends_with(".xml")) content.insert(0, declaration);
  return parts_
      .emplace_back(Part{owner, path, kind, std::move(content), fmt::format("rId{}", parts_.size() + 1)})
      .id;
}

void Package::write(const Sink& sink) const {
  std::string types =
      R"(<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">)"
      R"(<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>)"
      R"(<Default Extension="png" ContentType="image/png"/><Default Extension="jpeg" ContentType="image/jpeg"/>)"
      R"(<Default Extension="xml" ContentType="application/xml"/>)";
  std::map<std::string, std::string> relations;
  for (const Part& part : parts_) {
    if (!part.kind.content.empty())
      types += fmt::format(R"(<Override PartName="/{}" ContentType="application/vnd.openxmlformats-{}"/>)",
                           part.path, part.kind.content);
    // A target is relative to its owner's folder.
    std::string target = part.path;
    for (std::string_view folder = part.owner; folder.find('/') != std::string_view::npos;) {
      const std::string_view first = folder.substr(0, folder.find('/') + 1);
      target = target.starts_with(first) ? target.substr(first.size()) : fmt::format("../{}", target);
      folder.remove_prefix(first.size());
    }
    relations[part.owner] +=
        fmt::format(R"(<Relationship Id="{}" Type="http://schemas.openxmlformats.org/{}" Target="{}"/>)",
                    part.id, part.kind.relation, target);
  }
  std::vector<std::pair<std::string, std::string>> files{
      {"[Content_Types].xml", fmt::format("{}{}</Types>", declaration, types)}};
  for (const auto& [owner, entries] : relations) {
    const std::size_t name = owner.rfind('/') + 1;
    files.emplace_back(
        fmt::format("{}_rels/{}.rels", owner.substr(0, name), owner.substr(name)),
        fmt::format(
            R"({}<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{}</Relationships>)",
            declaration, entries));
  }
  for (const Part& part : parts_) files.emplace_back(part.path, part.content);
  sink(zip(files));
}

}  // namespace basiscope
