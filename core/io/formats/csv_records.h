#pragma once

#include "core/io/source_text.h"
#include "core/io/table_source.h"

namespace coppice {

/// The lines of a separated text, cut into cells and no more: any number of them, none taken for missing.
class CsvRecords : public RecordSource {
public:
    /// Without a separator, it is taken from a "sep=" line or worked out from the first rows.
    CsvRecords(SourceText text, std::optional<char> separator, const Task &task);

    char separator() const { return m_separator; }

    std::size_t blockCount() const override { return m_blockStarts.size() - 1; }
    void scan(std::size_t block, const RecordVisitor &visit) const override;
    std::size_t expectedRecords(std::size_t block) const override;
    std::string placeOf(std::size_t position) const override { return m_text.placeOf(position); }

private:
    void findBlocks(std::size_t start, const Task &task);

    SourceText m_text;
    char m_separator = ',';
    std::size_t m_width = 1;
    std::vector<std::size_t> m_blockStarts;
};

/// "';'" or "a tab", for a message.
std::string separatorText(char separator);

} // namespace coppice
