#pragma once

#include "core/data/types.h"

#include <tsl/robin_map.h>

#include <string>
#include <string_view>
#include <vector>

namespace coppice {

/// Numbers texts in the order in which they first come.
class LabelDictionary {
public:
    /// `missingLabel` if it is not there.
    LabelIndex find(std::string_view text) const
    {
        const auto found = m_indices.find(text);
        return found == m_indices.end() ? missingLabel : found->second;
    }

    LabelIndex add(std::string_view text)
    {
        if (const LabelIndex known = find(text); known != missingLabel)
            return known;
        return m_indices.emplace(text, static_cast<LabelIndex>(m_indices.size())).first->second;
    }

    std::vector<std::string> takeTexts() &&
    {
        std::vector<std::string> texts(m_indices.size());
        for (const auto &[text, index] : m_indices)
            texts[index] = text;
        m_indices = Indices();
        return texts;
    }

private:
    /// FNV-1a for short texts, which most labels are: it inlines, and the library's hash does not.
    struct Hash {
        std::size_t operator()(std::string_view text) const
        {
            if (text.size() > 12)
                return std::hash<std::string_view>()(text);
            std::size_t hash = 0xCBF29CE484222325;
            for (const char byte : text)
                hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
            return hash ^ (hash >> 32);
        }
    };

    using Indices = tsl::robin_map<std::string, LabelIndex, Hash, std::equal_to<>,
                                   std::allocator<std::pair<std::string, LabelIndex>>, true>;

    Indices m_indices;
};

} // namespace coppice
