#pragma once

#include <string>
#include <string_view>

#include "read/bytes/stream.hpp"
#include "util/diagnostic.hpp"

namespace basiscope {

/// The name that the system knows for a code page given by name, Windows number or SAP number.
Result<std::string> find_encoding(std::string_view name);

/// Removes a byte order mark, and turns UTF-16 and lone carriage returns into UTF-8 and line feeds.
/// Returns the encoding that the bytes prove, or nothing if they may be UTF-8 or a code page.
std::string normalise_text(Stream& stream);

/// The code page that markup declares as `keyword=NAME`. Empty for Unicode, and for what is not known.
std::string declared_code_page(std::string_view markup, std::string_view keyword);

/// All of `stream`, converted from `encoding` to UTF-8.
Stream decode_stream(Stream stream, const std::string& encoding);

/// All of a small file that has been through `normalise_text`, as UTF-8 that ends in a line feed. Throws
/// `Failure` if it is too large to be `what`, such as "a profile".
std::string read_text(ByteStream& stream, std::string_view what);

/// Whether decoded text holds the replacement character, which stands for a byte that could not be decoded.
bool has_undecoded(std::string_view utf8);

enum class CodePageUse {
  none,
  accents,
  /// Whole words are outside ASCII, which no Western language has, or a byte is not in the code page.
  words,
};

/// Makes UTF-8 of 8-bit text whose encoding shows only at its first accented letter, wherever that is.
/// It decides line by line, unless the start of the file is plainly in the code page.
class LineDecoder {
 public:
  /// `code_page` may be empty, for Windows-1252.
  LineDecoder(std::string_view head, const std::string& code_page);

  CodePageUse to_utf8(std::string& lines) const;
  const std::string& code_page() const { return code_page_; }

 private:
  std::string code_page_;
  bool every_line_ = false;
};

}  // namespace basiscope
