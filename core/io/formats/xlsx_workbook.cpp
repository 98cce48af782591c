#include "core/io/formats/xlsx_workbook.h"

#include "core/data/dates.h"
#include "core/io/read_options.h"
#include "core/support/text.h"

#include <QDir>
#include <QHash>
#include <QRegularExpression>

#include <fmt/format.h>

namespace coppice {
namespace {

/// Characters that XML cannot hold are written as _x000D_.
std::string plainText(QStringView text)
{
    constexpr qsizetype codeLength = 7;
    QString plain;
    for (qsizetype at = text.indexOf(u"_x"); at >= 0 && at + codeLength <= text.size();
         at = text.indexOf(u"_x")) {
        bool isCode = false;
        const ushort code = text.mid(at + 2, 4).toUShort(&isCode, 16);
        isCode = isCode && text[at + codeLength - 1] == '_';
        plain.append(text.first(at)).append(isCode ? QChar(code) : text[at]);
        text = text.mid(at + (isCode ? codeLength : 1));
    }
    return plain.append(text).replace("\r\n", "\n").trimmed().toStdString();
}

/// The text of a string item, whose runs may each have their own font. Phonetic guides are left out.
std::string readRuns(QXmlStreamReader &xml)
{
    QString text;
    for (int depth = 1; depth > 0 && !xml.atEnd();) {
        if (!xml.readNextStartElement())
            --depth;
        else if (xml.name() == u"t")
            text += xml.readElementText();
        else if (xml.name() == u"r")
            ++depth;
        else
            xml.skipCurrentElement();
    }
    return plainText(text);
}

/// Whatever its namespace, which differs between the strict and the usual form of the format.
QString attributeOf(const QXmlStreamReader &xml, QStringView name)
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const auto found = std::ranges::find(attributes, name, &QXmlStreamAttribute::name);
    return found == attributes.end() ? QString() : found->value().toString();
}

} // namespace

Workbook::Workbook(const ZipReader &zip, const Task &task) : m_zip(zip)
{
    if (!zip.has("xl/workbook.xml"))
        throw ReadError(
            zip.fileName() +
            " is an archive, but not an .xlsx workbook. Save the table as .xlsx or CSV, and open that.");
    QHash<QString, QString> entryOf;
    forEachElement("xl/_rels/workbook.xml.rels", task.silent(), [&](QXmlStreamReader &xml) {
        const QString target = attributeOf(xml, u"Target");
        const QString entry = QDir::cleanPath(target.startsWith('/') ? target.mid(1) : "xl/" + target);
        const QString kind = attributeOf(xml, u"Type").section('/', -1);
        entryOf[kind == "worksheet" ? attributeOf(xml, u"Id") : kind] = entry;
    });
    forEachElement("xl/workbook.xml", task.silent(), [&](QXmlStreamReader &xml) {
        if (xml.name() == u"workbookPr" && !attributeOf(xml, u"date1904").isEmpty())
            m_startsIn1904 = attributeOf(xml, u"date1904") == "1" || attributeOf(xml, u"date1904") == "true";
        if (xml.name() == u"sheet" && entryOf.contains(attributeOf(xml, u"id")))
            m_sheets.push_back({attributeOf(xml, u"name").toStdString(), entryOf[attributeOf(xml, u"id")],
                                attributeOf(xml, u"state").contains("idden")});
    });
    if (entryOf.contains("styles"))
        readStyles(entryOf["styles"], task.silent());
    if (entryOf.contains("sharedStrings") && zip.has(entryOf["sharedStrings"]))
        forEachElement(entryOf["sharedStrings"], task, [&](QXmlStreamReader &xml) {
            if (xml.name() == u"si")
                m_sharedStrings.push_back(readRuns(xml));
        });
}

void Workbook::forEachElement(const QString &entry, const Task &task,
                              const std::function<void(QXmlStreamReader &)> &visit) const
{
    m_zip.stream(entry, [&](QIODevice &device, qint64 size) {
        QXmlStreamReader xml(&device);
        for (std::size_t tokens = 0; !xml.atEnd(); ++tokens) {
            // Workbooks have no document type, and one could define entities that expand without end.
            if (xml.readNext() == QXmlStreamReader::DTD)
                m_zip.failAsDamaged();
            if (xml.isStartElement())
                visit(xml);
            if (tokens % 4096 == 0)
                task.report(static_cast<double>(xml.characterOffset()) / static_cast<double>(size + 1));
        }
        if (xml.hasError())
            m_zip.failAsDamaged();
    });
}

Workbook::NumberStyle Workbook::styleOf(int formatId, QString formatCode)
{
    using enum NumberStyle::Kind;
    const auto isAmong = [formatId](int first, int last) { return formatId >= first && formatId <= last; };
    if (formatCode.isEmpty()) {
        if (isAmong(14, 17) || formatId == 22 || isAmong(27, 31) || isAmong(34, 36) || isAmong(50, 58))
            return {Date};
        return {isAmong(18, 21) || isAmong(32, 33) ? TimeOfDay : Number};
    }
    static const QRegularExpression elapsed(R"(\[[hms]+\])", QRegularExpression::CaseInsensitiveOption);
    static const QRegularExpression literals(R"("[^"]*"|[\\_*].|\[[^\]]*\]|general)",
                                             QRegularExpression::CaseInsensitiveOption);
    if (formatCode.size() > 1 && formatCode.size() < 20 && formatCode.count('0') == formatCode.size())
        return {Number, static_cast<int>(formatCode.size())};
    if (formatCode.contains(elapsed))
        return {};
    formatCode = formatCode.remove(literals).toLower();
    const bool hasClock = formatCode.contains('h') || formatCode.contains('s');
    if (formatCode.contains('y') || formatCode.contains('d') || (formatCode.contains('m') && !hasClock))
        return {Date};
    return {formatCode.contains('h') ? TimeOfDay : Number};
}

void Workbook::readStyles(const QString &entry, const Task &task)
{
    constexpr qsizetype longestCode = 255; // The format's own limit.
    QHash<int, QString> codeOfFormat;
    forEachElement(entry, task, [&](QXmlStreamReader &xml) {
        if (xml.name() == u"numFmt")
            codeOfFormat[attributeOf(xml, u"numFmtId").toInt()] =
                attributeOf(xml, u"formatCode").left(longestCode);
        if (xml.name() != u"cellXfs")
            return;
        for (; xml.readNextStartElement(); xml.skipCurrentElement()) {
            const int format = attributeOf(xml, u"numFmtId").toInt();
            m_styles.push_back(styleOf(format, codeOfFormat.value(format)));
        }
    });
}

std::string Workbook::numberText(QStringView stored, NumberStyle style) const
{
    using enum NumberStyle::Kind;
    constexpr double lastDay = 2'958'465;
    bool isNumber = false;
    const double number = stored.toDouble(&isNumber);
    if (!isNumber)
        return stored.toString().toStdString();
    if (style.kind == Number || number < 0 || number > lastDay)
        return style.paddedDigits > 0 && number >= 0 && number == std::floor(number)
                   ? fmt::format("{:0{}.0f}", number, style.paddedDigits)
                   : exactText(number);
    // The 1900 system counts a 29 February that never was.
    const double daysTo1970 = m_startsIn1904 ? 24'107 : 25'569 - (number < 60 ? 1 : 0);
    const double cell = std::round((number - daysTo1970) * millisecondsPerDay);
    if (style.kind == Date || number >= 1)
        return isoDateText(cell);
    const CivilTime time = toCivilTime(cell);
    return fmt::format("{:02}:{:02}:{:02}", time.hour, time.minute, time.second);
}

std::optional<std::string> Workbook::readCell(QXmlStreamReader &xml) const
{
    const QXmlStreamAttributes attributes = xml.attributes();
    const QStringView type = attributes.value(QLatin1String("t"));
    const std::size_t style = attributes.value(QLatin1String("s")).toUInt();
    std::string inlineText;
    QString stored;
    bool isFormula = false;
    while (xml.readNextStartElement()) {
        isFormula = isFormula || xml.name() == u"f";
        if (xml.name() == u"v")
            stored = xml.readElementText();
        else if (xml.name() == u"is")
            inlineText = readRuns(xml);
        else
            xml.skipCurrentElement();
    }
    if (stored.isEmpty())
        return isFormula && type != u"str" && inlineText.empty() ? std::nullopt : std::optional(inlineText);
    if (type == u"s") {
        if (stored.toULongLong() >= m_sharedStrings.size())
            m_zip.failAsDamaged();
        const std::string &shared = m_sharedStrings[stored.toULongLong()];
        m_zip.countUnpacked(shared.size());
        return shared;
    }
    if (type == u"b")
        return stored == u"0" ? "FALSE" : "TRUE";
    if (!type.isEmpty() && type != u"n")
        return plainText(stored);
    return numberText(stored, style < m_styles.size() ? m_styles[style] : NumberStyle());
}

} // namespace coppice
