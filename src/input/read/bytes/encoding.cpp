#include "read/bytes/encoding.hpp"

#include <array>

#include "read/text/scan.hpp"
#include "util/os_code_page.hpp"
#include "util/text.hpp"
#include "util/utf8.hpp"

namespace basiscope {
namespace {

/// Appends the whole characters at the start of its input to a text in UTF-8, and returns the bytes taken. At
/// the end of the file it takes all.
using Decode = std::function<std::size_t(std::string_view input, bool at_end, std::string& utf8)>;

/// How many bytes at the start of `input` are sure to be whole characters.
std::size_t whole_characters(std::string_view input, const std::string& encoding) {
  // In no code page are these bytes part of a longer character.
  if (!encoding.starts_with("UTF-16")) return input.find_last_of("\t\n <>") + 1;
  const std::size_t units = input.size() / 2 * 2;
  if (units == 0) return 0;
  const auto high_byte = static_cast<unsigned char>(input[units - (encoding == "UTF-16BE" ? 2 : 1)]);
  const bool opens_a_pair = (high_byte & 0xFCU) == 0xD8;
  return opens_a_pair ? units - 2 : units;
}

/// Empty if the encoding is not known.
Decode decoder_of(const std::string& encoding) {
  os::CodePage page = os::open_code_page(encoding == "UTF-16" ? "UTF-16LE" : encoding);
  if (!page) return {};
  return [page = std::move(page), encoding](std::string_view input, bool at_end, std::string& utf8) {
    if (!at_end) input = input.substr(0, whole_characters(input, encoding));
    page(input, utf8);
    return input.size();
  };
}

Decode required_decoder(const std::string& encoding) {
  if (Decode decode = decoder_of(encoding)) return decode;
  throw Failure({.value = encoding,
                 .cause = say("this computer cannot convert the file's encoding"),
                 .remedy = say("Install the C library's gconv modules, or save the export as UTF-8.")});
}

class DecodingStream final : public FilterStream {
 public:
  DecodingStream(Stream input, const std::string& encoding)
      : FilterStream(std::move(input)), decode_(required_decoder(encoding)) {}

 private:
  bool produce(ByteStream& input, std::string& output) override {
    const bool at_end = append_from(input, pending_, block_size) == 0;
    pending_.erase(0, decode_(pending_, at_end, output));
    return !at_end;
  }

  Decode decode_;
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

/// Mostly Latin text in UTF-16 has a zero in every other byte.
std::string unmarked_utf16(std::string_view head) {
  std::array<std::size_t, 2> zeros{};
  for (std::size_t i = 0; i < head.size(); ++i) zeros[i % 2] += head[i] == '\0' ? 1 : 0;
  if (zeros[1] * 3 > head.size() && zeros[0] * 8 < zeros[1]) return "UTF-16LE";
  if (zeros[0] * 3 > head.size() && zeros[1] * 8 < zeros[0]) return "UTF-16BE";
  return {};
}

}  // namespace

Result<std::string> find_encoding(std::string_view name) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> sap_code_pages{
      {{"1160", "WINDOWS-1252"}, {"4103", "UTF-16LE"}, {"4110", "UTF-8"}}};
  std::string known = all_digits(name) ? "CP" + std::string(name) : upper(name);
  for (const auto& [number, encoding] : sap_code_pages) {
    if (name == number) known = encoding;
  }
  if (!known.empty() && decoder_of(known)) return known;
  return fail({.value = std::string(name),
               .cause = say("there is no such encoding"),
               .remedy = say("Give a name such as windows-1250, windows-1251, cp932 or gbk.")});
}

std::string normalise_text(Stream& stream) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 3> marks{
      {{"\xEF\xBB\xBF", "UTF-8"}, {"\xFF\xFE", "UTF-16LE"}, {"\xFE\xFF", "UTF-16BE"}}};
  const std::string head = peek(stream, 1024);
  std::string encoding = unmarked_utf16(head);
  for (const auto& [mark, marked] : marks) {
    if (!head.starts_with(mark)) continue;
    encoding = marked;
    skip(*stream, mark.size());
  }
  if (encoding.starts_with("UTF-16")) stream = decode_stream(std::move(stream), encoding);

  const std::string text = peek(stream, block_size);
  const auto count = [&](char c) { return std::count(text.begin(), text.end(), c); };
  if (count('\r') > 0 && count('\r') > 2 * count('\n')) {
    stream = std::make_unique<CarriageReturnStream>(std::move(stream));
  }
  return encoding;
}

std::string declared_code_page(std::string_view markup, std::string_view keyword) {
  const std::string name = upper(parameter(markup, keyword));
  if (name.starts_with("UTF") || name.starts_with("UNICODE") || contains(name, "ASCII")) return {};
  return find_encoding(name == "ISO-8859-1" ? "WINDOWS-1252" : name).value_or("");
}

std::string read_text(ByteStream& stream, std::string_view what) {
  constexpr std::size_t largest = std::size_t{16} << 20U;
  std::string text;
  while (text.size() <= largest && append_from(stream, text, block_size) == block_size) {
  }
  if (text.size() > largest) {
    throw Failure({.cause = "this is too large for " + std::string(what) + ", which may have 16 MB",
                   .remedy = say("Check that it is the file you meant.")});
  }
  if (!text.ends_with('\n')) text += '\n';
  LineDecoder(text, "").to_utf8(text);
  return text;
}

Stream decode_stream(Stream stream, const std::string& encoding) {
  return std::make_unique<DecodingStream>(std::move(stream), encoding);
}

bool has_undecoded(std::string_view utf8) {
  return contains(utf8, "\xEF\xBF\xBD");
}

LineDecoder::LineDecoder(std::string_view head, const std::string& code_page)
    : code_page_(code_page.empty() || code_page.starts_with("UTF-16") ? "WINDOWS-1252" : code_page) {
  int invalid_over_valid = 0;
  for (head = head.substr(0, head.rfind('\n') + 1); !head.empty();) {
    if (const std::string_view line = take_line(head); !is_ascii(line)) {
      invalid_over_valid += is_utf8(line) ? -1 : 1;
    }
  }
  every_line_ = invalid_over_valid > 0;
}

CodePageUse LineDecoder::to_utf8(std::string& lines) const {
  constexpr std::size_t word_length = 4;
  if (is_ascii(lines)) return CodePageUse::none;
  Decode decode;
  std::string decoded;
  CodePageUse use = CodePageUse::none;
  for (std::string_view rest = lines; !rest.empty();) {
    const std::string_view line = rest.substr(0, std::min(rest.find('\n'), rest.size() - 1) + 1);
    rest.remove_prefix(line.size());
    if (is_ascii(line) || (!every_line_ && is_utf8(line))) {
      decoded += line;
    } else {
      const auto is_high = [](char c, unsigned char above) { return static_cast<unsigned char>(c) > above; };
      const bool word = std::search_n(line.begin(), line.end(), word_length, 0xA0, is_high) != line.end();
      const std::size_t before = decoded.size();
      if (!decode) decode = required_decoder(code_page_);
      decode(line, true, decoded);
      const bool foreign = word || has_undecoded(std::string_view(decoded).substr(before));
      use = std::max(use, foreign ? CodePageUse::words : CodePageUse::accents);
    }
  }
  lines = std::move(decoded);
  return use;
}

}  // namespace basiscope
