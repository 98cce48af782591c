#pragma once

#include "core/data/schema.h"
#include "core/io/columns/label_dictionary.h"

#include <unordered_map>

namespace coppice {

/// Texts that look the same have the same key: accents are composed, and invisible spaces are dropped.
std::string appearanceOf(std::string_view text);

/// Texts that differ only in letter case, in any script, have the same key.
std::string caseFolded(const std::string &text);

/// Finds an attribute's labels among a file's cells.
class KnownLabels {
public:
    explicit KnownLabels(const Attribute &attribute);

    /// `missingLabel` if it is none of them.
    LabelIndex find(std::string_view cell) const
    {
        const LabelIndex label = m_exact.find(cell);
        return label == missingLabel ? findAlike(cell) : label;
    }

private:
    LabelIndex findAlike(std::string_view cell) const;
    std::string keyOf(std::string_view text) const;

    bool m_ignoresCase;
    LabelDictionary m_exact;
    std::unordered_map<std::string, LabelIndex> m_byKey;
};

} // namespace coppice
