#include "buffer/sim/key_space.hpp"

#include <cmath>

namespace basiscope {

std::vector<std::uint32_t> KeySpace::groups(int fields) const {
  std::vector<std::uint32_t> begins;
  for (std::uint32_t key = 0; key < size(); ++key) {
    if (key == 0 || shared[key] < fields) begins.push_back(key);
  }
  begins.push_back(size());
  return begins;
}

KeySpace regular_keys(std::span<const std::uint32_t> values, double rows, bool misses) {
  for (const std::uint32_t each : values) rows /= each;
  std::vector<std::uint32_t> sizes(values.begin(), values.end());
  sizes.back() += misses ? 1 : 0;
  KeySpace keys;
  std::vector<std::uint32_t> digits(sizes.size());
  for (int shared = 0; shared >= 0;) {
    keys.add(shared, digits.back() < values.back() ? rows : 0);
    shared = static_cast<int>(sizes.size()) - 1;
    for (; shared >= 0 && ++digits[shared] == sizes[shared]; --shared) digits[shared] = 0;
  }
  keys.name = [sizes](std::uint32_t key) {
    std::string name;
    for (auto size = sizes.rbegin(); size != sizes.rend(); key /= *size++)
      name.insert(0, '/' + std::to_string(key % *size + 1));
    return name.substr(1);
  };
  return keys;
}

std::vector<std::uint32_t> even_key_values(int fields, bool client_dependent, double rows) {
  std::vector<std::uint32_t> values(static_cast<std::size_t>(fields), 1);
  for (int field = client_dependent && fields > 1 ? 1 : 0; field < fields; ++field) {
    values[field] =
        static_cast<std::uint32_t>(std::max(1.0, std::round(std::pow(rows, 1.0 / (fields - field)))));
    rows /= values[field];
  }
  return values;
}

}  // namespace basiscope
