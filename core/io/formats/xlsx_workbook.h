#pragma once

#include "core/io/zip.h"
#include "core/support/task.h"

#include <QXmlStreamReader>

#include <vector>

namespace coppice {

/// The parts of an .xlsx file that all its sheets share.
class Workbook {
public:
    struct Sheet {
        std::string name;
        QString entry;
        bool isHidden = false;
    };

    Workbook(const ZipReader &zip, const Task &task);

    const std::vector<Sheet> &sheets() const { return m_sheets; }

    /// Calls `visit` at the start of each element of an entry. It may read on.
    void forEachElement(const QString &entry, const Task &task,
                        const std::function<void(QXmlStreamReader &)> &visit) const;

    /// Reads the cell element that has just started, as CSV would hold it: numbers in full and dates in ISO
    /// 8601. Nothing is returned for a formula that was saved without its result.
    std::optional<std::string> readCell(QXmlStreamReader &xml) const;

private:
    struct NumberStyle {
        enum class Kind : std::uint8_t { Number, Date, TimeOfDay } kind = Kind::Number;
        int paddedDigits = 0; ///< As "00000" pads a postcode.
    };

    static NumberStyle styleOf(int formatId, QString formatCode);
    void readStyles(const QString &entry, const Task &task);
    std::string numberText(QStringView stored, NumberStyle style) const;

    const ZipReader &m_zip;
    std::vector<Sheet> m_sheets;
    std::vector<std::string> m_sharedStrings;
    std::vector<NumberStyle> m_styles;
    bool m_startsIn1904 = false;
};

} // namespace coppice
