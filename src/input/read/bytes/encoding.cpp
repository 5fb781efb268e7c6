#include "read/bytes/encoding.hpp"

#include <array>

#include "read/limits.hpp"
#include "read/text/scan.hpp"
#include "util/os_code_page.hpp"
#include "util/say.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

constexpr const char* utf8_name = "UTF-8";

bool is_utf16(std::string_view encoding) {
  return encoding.starts_with("UTF-16");
}

os::CodePage required_code_page(const std::string& encoding) {
  if (os::CodePage page = os::open_code_page(encoding)) return page;
  throw Failure({.value = encoding,
                 .cause = say("this computer cannot convert the file's encoding"),
                 .remedy = say("Install the C library's gconv modules, or save the export as UTF-8.")});
}

/// ASCII is the same in every code page, and copying it is many times as fast as converting it.
std::string converted(std::string_view text, const std::string& encoding) {
  const os::CodePage convert = required_code_page(encoding);
  std::string utf8;
  while (!text.empty()) {
    utf8 += take_ascii(text);
    const std::string_view rest_of_line = text.substr(0, text.find('\n'));
    convert(rest_of_line, utf8);
    text.remove_prefix(rest_of_line.size());
  }
  return utf8;
}

/// Whether a line of `text`, or a cell of markup, is UTF-8 beyond ASCII. A single character would prove
/// nothing: in Windows-1252, the end of „Fuß“ is one.
bool has_some_utf8(std::string_view text) {
  for (take_ascii(text); !text.empty(); take_ascii(text)) {
    const std::string_view rest_of_line = text.substr(0, text.find_first_of("\n<"));
    if (is_utf8(rest_of_line)) return true;
    text.remove_prefix(rest_of_line.size());
  }
  return false;
}

/// Reads the next block into `pending`, and takes whole characters of 8-bit text out of it. False at the end.
bool take_block(ByteStream& input, std::string& pending, std::string& block) {
  const std::size_t searched = pending.size();
  const bool has_more = append_from(input, pending, block_size) > 0;
  // In no code page are these bytes part of a longer character.
  const std::size_t gap = std::string_view(pending).substr(searched).find_last_of("\t\n <>");
  // A text that is too long goes on as it is, for its reader to refuse.
  const bool takes_all = !has_more || pending.size() > limits::longest_line;
  block.assign(pending, 0,
               takes_all                       ? pending.size()
               : gap == std::string_view::npos ? 0
                                               : searched + gap + 1);
  pending.erase(0, block.size());
  return has_more;
}

bool is_all_utf8(ByteStream& input) {
  std::string pending;
  std::string block;
  while (take_block(input, pending, block)) {
    if (!is_utf8(block)) return false;
  }
  return is_utf8(block);
}

class Utf8Stream final : public FilterStream {
 public:
  explicit Utf8Stream(TextFile text)
      : FilterStream(std::move(text.bytes)), encoding_(std::move(text.encoding)) {}

 private:
  bool produce(ByteStream& input, std::string& output) override {
    const bool has_more = take_block(input, pending_, output);
    encoding_->to_utf8(output);
    return has_more;
  }

  std::shared_ptr<Encoding> encoding_;
  std::string pending_;
};

class Utf16Stream final : public FilterStream {
 public:
  Utf16Stream(Stream input, const std::string& encoding)
      : FilterStream(std::move(input)),
        convert_(required_code_page(encoding)),
        is_big_endian_(encoding == "UTF-16BE") {}

 private:
  bool produce(ByteStream& input, std::string& output) override {
    const bool has_more = append_from(input, pending_, block_size) == block_size;
    std::size_t whole = pending_.size();
    // The first half of a surrogate pair waits for the second.
    if (has_more && (static_cast<unsigned char>(pending_[whole - (is_big_endian_ ? 2 : 1)]) & 0xFCU) == 0xD8)
      whole -= 2;
    convert_(std::string_view(pending_).substr(0, whole), output);
    pending_.erase(0, whole);
    return has_more;
  }

  os::CodePage convert_;
  bool is_big_endian_;
  std::string pending_;
};

class CarriageReturnStream final : public FilterStream {
 public:
  using FilterStream::FilterStream;

 private:
  bool produce(ByteStream& input, std::string& output) override {
    append_from(input, output, block_size);
    std::replace(output.begin(), output.end(), '\r', '\n');
    return !output.empty();
  }
};

}  // namespace

Result<std::string> find_encoding(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> other_names{
      {{"1160", "WINDOWS-1252"}, {"4103", "UTF-16LE"}, {"4110", "UTF-8"}, {"UTF-16", "UTF-16LE"}}};
  std::string known = all_digits(name) ? "CP" + std::string(name) : upper(name);
  for (const auto& [other, encoding] : other_names) {
    if (equals_ignoring_case(name, other)) known = encoding;
  }
  if (!known.empty() && os::open_code_page(known)) return known;
  return fail({.value = std::string(name),
               .cause = say("there is no such encoding"),
               .remedy = say("Give a name such as windows-1250, windows-1251, cp932 or gbk.")});
}

std::string declared_code_page(std::string_view markup, std::string_view keyword) {
  const std::string name = upper(parameter(markup, keyword));
  if (name.starts_with("UTF") || name.starts_with("UNICODE") || contains(name, "ASCII")) return {};
  return find_encoding(name == "ISO-8859-1" ? default_code_page : name).value_or("");
}

Encoding::Encoding(std::string marked, std::string code_page, std::function<Stream()> reopen)
    : name_(std::move(marked)),
      code_page_(std::move(code_page)),
      reopen_(std::move(reopen)),
      is_assumed_(name_.empty() && (code_page_.empty() || is_utf16(code_page_))) {}

void Encoding::declare(const std::string& code_page) {
  if (!name_.empty() || code_page.empty()) return;
  name_ = code_page;
  is_assumed_ = false;
}

void Encoding::to_utf8(std::string& text) {
  if (is_ascii(text)) return;
  const bool is_valid_utf8 = is_utf8(text);
  const std::string encoding = name_for(text, is_valid_utf8);
  if (encoding == utf8_name && is_valid_utf8) return;
  if (!is_utf16(encoding)) text = converted(text, encoding);
  if (contains(text, "\xEF\xBF\xBD")) has_undecoded_ = true;
}

/// Most files come without a code page, and a second pass would slow them down. So the first text beyond
/// ASCII settles their encoding, and all later text must agree with it.
std::string Encoding::name_for(std::string_view text, bool is_valid_utf8) {
  const bool has_utf8 = is_valid_utf8 || (is_assumed_ && has_some_utf8(text));
  const char* const likely = has_utf8 ? utf8_name : default_code_page;
  const std::lock_guard lock(mutex_);
  if (name_.empty() && is_assumed_) name_ = likely;
  if (name_.empty()) name_ = is_valid_utf8 && is_all_utf8(*reopen_()) ? utf8_name : code_page_;
  if (is_assumed_ && (name_ != likely || has_utf8 != is_valid_utf8)) is_mixed_ = true;
  return name_;
}

std::string Encoding::name() const {
  const std::lock_guard lock(mutex_);
  return name_;
}

void Encoding::refuse_mixture(const Message& remedy) const {
  if (!is_mixed_) return;
  throw Failure({.cause = say("its encoding cannot be told, since only a part of its text is valid UTF-8"),
                 .remedy = remedy});
}

TextFile open_text(const std::function<Stream()>& open, const std::string& code_page) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> marks{
      {{"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}}};
  Stream bytes = open();
  const std::string head = peek(bytes, 1024);
  // The user's UTF-16 is not for the other files of the same call. It has a zero in each line end.
  std::string marked = is_utf16(code_page) && count_byte(head, '\0') > 0 ? code_page : "";
  for (const auto& [mark, encoding] : marks) {
    if (!head.starts_with(mark)) continue;
    marked = encoding;
    skip(*bytes, mark.size());
  }
  if (is_utf16(marked)) bytes = std::make_unique<Utf16Stream>(std::move(bytes), marked);

  const std::string start = peek(bytes, block_size);
  if (count_byte(start, '\r') > 2 * count_byte(start, '\n'))
    bytes = std::make_unique<CarriageReturnStream>(std::move(bytes));
  return {std::move(bytes), std::make_shared<Encoding>(marked, code_page, open)};
}

Stream in_utf8(TextFile text) {
  return std::make_unique<Utf8Stream>(std::move(text));
}

std::string read_text(TextFile text, Phrase what) {
  constexpr Bytes largest{16 << 20};
  std::string all;
  while (std::ssize(all) <= largest.count && append_from(*text.bytes, all, block_size) == block_size) {
  }
  if (std::ssize(all) > largest.count) {
    throw Failure({.cause = say("this is too large for {kind_of_file}, which may have {size}", what, largest),
                   .remedy = say("Check that it is the file you meant.")});
  }
  if (!all.ends_with('\n')) all += '\n';
  text.encoding->to_utf8(all);
  text.encoding->refuse_mixture(say("Save it as UTF-8."));
  return all;
}

}  // namespace basiscope
