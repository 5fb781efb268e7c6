#include "read/markup/mime.hpp"

#include <charconv>
#include <cstdint>

#include "read/bytes/encoding.hpp"
#include "read/limits.hpp"
#include "util/text.hpp"

namespace basiscope {
namespace {

void decode_quoted_printable(std::string_view line, std::string& output) {
  while (!line.empty() && is_blank(line.back())) line.remove_suffix(1);
  const bool continued = line.ends_with('=');
  if (continued) line.remove_suffix(1);
  for (std::size_t at = 0; at < line.size(); ++at) {
    unsigned byte = 0;
    const char* const digits = line.data() + at + 1;
    const bool escape = line[at] == '=' && at + 2 < line.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    output += escape ? static_cast<char>(byte) : line[at];
    at += escape ? 2 : 0;
  }
  if (!continued) output += '\n';
}

class MimeStream final : public FilterStream {
 public:
  using FilterStream::FilterStream;

 private:
  bool produce(ByteStream& input, std::string& output) override {
    const std::size_t searched = pending_.size();
    limits::check_line(searched + headers_.size(), say("a line or header of the message"));
    const bool more = append_from(input, pending_, block_size) > 0;
    if (more && pending_.find('\n', searched) == std::string::npos) return true;
    const std::size_t whole = more ? pending_.rfind('\n') + 1 : pending_.size();
    for (std::string_view lines(pending_.data(), whole); !lines.empty();) take(take_line(lines), output);
    pending_.erase(0, whole);
    return more;
  }

  void take(std::string_view line, std::string& output) {
    if (!boundary_.empty() && line.starts_with(boundary_)) {
      in_headers_ = true;
      headers_.clear();
    } else if (in_headers_ && trim(line).empty()) {
      if (!headers_.empty()) begin_body(output);
    } else if (in_headers_) {
      headers_.append(line).append("\n");
    } else if (!is_html_) {
      return;
    } else if (transfer_ == "quoted-printable") {
      decode_quoted_printable(line, output);
    } else if (transfer_ == "base64") {
      decode_base64(line, output);
    } else {
      output.append(line).append("\n");
    }
  }

  void begin_body(std::string& output) {
    in_headers_ = false;
    bit_count_ = 0;
    if (const std::string_view boundary = parameter(headers_, "boundary"); !boundary.empty()) {
      boundary_ = "--" + std::string(boundary);
    }
    const std::string type = field("content-type:");
    is_html_ =
        !type.starts_with("multipart") && (type.empty() || contains(type, "html") || contains(type, "excel"));
    transfer_ = field("content-transfer-encoding:");
    // Hands the part's code page on to the HTML reader.
    const std::string code_page = declared_code_page(headers_, "charset");
    if (is_html_ && !code_page.empty()) output += "<meta charset=\"" + code_page + "\">";
  }

  std::string field(std::string_view name) const {
    const std::string headers = lower(headers_);
    const std::size_t at = headers.find(name);
    if (at == std::string::npos) return {};
    std::string_view rest = std::string_view(headers).substr(at + name.size());
    return std::string(trim(take_line(rest)));
  }

  void decode_base64(std::string_view line, std::string& output) {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (const char c : line) {
      const std::size_t value = alphabet.find(c);
      if (value == std::string_view::npos) continue;
      bits_ = bits_ << 6U | static_cast<std::uint32_t>(value);
      bit_count_ += 6;
      if (bit_count_ < 8) continue;
      bit_count_ -= 8;
      output += static_cast<char>(bits_ >> bit_count_);
    }
  }

  std::string pending_;
  std::string headers_;
  std::string boundary_;
  std::string transfer_;
  bool in_headers_ = true;
  bool is_html_ = false;
  std::uint32_t bits_ = 0;
  unsigned bit_count_ = 0;
};

}  // namespace

bool is_mime(std::string_view head) {
  for (std::string_view line = take_line(head); !line.empty(); line = take_line(head)) {
    if (line.starts_with("mime-version:") || line.starts_with("content-type: multipart")) return true;
  }
  return false;
}

Stream html_of_mime(Stream message) {
  return std::make_unique<MimeStream>(std::move(message));
}

}  // namespace basiscope
