#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace coppice {

/// A date format as ARFF declares it, in the letters of Java's SimpleDateFormat: "dd/MM/yyyy HH:mm".
/// QDateTime has other letters, applies the local time zone, and takes a hundred times as long.
class DatePattern {
public:
    static constexpr std::string_view usual = "yyyy-MM-dd'T'HH:mm:ss";

    /// Throws an Error that names a letter which it cannot read.
    explicit DatePattern(std::string_view pattern);

    const std::string &text() const { return m_text; }
    std::optional<double> read(std::string_view text) const;

private:
    struct Piece {
        char letter = 0; ///< 0 for a literal.
        std::size_t count = 0;
        std::string literal;
    };

    std::string m_text;
    std::vector<Piece> m_pieces;
};

} // namespace coppice
