#include "widgets/common/document.h"

#include "core/support/errors.h"

#include <QAbstractTextDocumentLayout>
#include <QBuffer>
#include <QCoreApplication>
#include <QPageLayout>
#include <QPageSize>
#include <QPdfWriter>
#include <QSizeF>
#include <QTextBlock>
#include <QTextBlockFormat>
#include <QTextCursor>
#include <QTextDocument>
#include <QTextFormat>

#include <algorithm>
#include <cmath>

namespace coppice {
namespace {

/// Moves a section to the next page if its heading is near the foot and it does not end there.
void keepSectionsTogether(QTextDocument &document)
{
    constexpr double nearFoot = 300;
    const double pageHeight = document.pageSize().height();
    const auto areaOf = [&](const QTextBlock &block) {
        return document.documentLayout()->blockBoundingRect(block);
    };
    for (QTextBlock heading = document.begin(); heading.isValid(); heading = heading.next()) {
        if (heading.blockFormat().headingLevel() != 3)
            continue;
        QTextBlock last = heading;
        while (last.next().isValid() && last.next().blockFormat().headingLevel() != 3)
            last = last.next();
        const double foot = (std::floor(areaOf(heading).top() / pageHeight) + 1) * pageHeight;
        if (foot - areaOf(heading).top() < nearFoot && areaOf(last).bottom() > foot) {
            QTextBlockFormat onNewPage;
            onNewPage.setPageBreakPolicy(QTextFormat::PageBreak_AlwaysBefore);
            QTextCursor(heading).mergeBlockFormat(onNewPage);
        }
    }
}

} // namespace

QByteArray documentContents(const QString &title, const QString &body, const QFont &font,
                            const QString &suffix)
{
    const QString html =
        "<!DOCTYPE html><html><head><meta charset=utf-8><title>" + title +
        "</title><style>body { font-family: '" + font.families().value(0) +
        "', sans-serif; font-size: 12.5px; max-width: 660px; } h1 { font-size: 22px; } h3 { font-size: 15px; "
        "margin: 18px 0 4px 0; } p { margin: 0 0 4px 0; }</style></head><body>" +
        body + "</body></html>\n";
    if (suffix == "html")
        return html.toUtf8();
    if (suffix != "pdf")
        throw Error(
            QCoreApplication::translate("coppice::Document", "End the file's name with .pdf or .html.")
                .toStdString());
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    QPdfWriter writer(&buffer);
    writer.setCreator("Coppice");
    writer.setResolution(96);
    writer.setPageLayout(QPageLayout(QPageSize(QPageSize::A4), QPageLayout::Portrait, {17, 15, 17, 15},
                                     QPageLayout::Millimeter));
    QTextDocument document;
    document.documentLayout()->setPaintDevice(&writer);
    document.setDefaultFont(font);
    document.setHtml(html);
    document.setPageSize(QSizeF(writer.width(), writer.height()));
    keepSectionsTogether(document);
    // After a page break has been added, Qt would print only as much as it has since had to lay out.
    document.setPageSize(document.pageSize());
    document.documentLayout()->documentSize();
    document.print(&writer);
    return buffer.data();
}

QString imageHtml(const QImage &image, double largestScale, double room, const QString &description)
{
    QBuffer png;
    image.save(&png, "PNG");
    const QSizeF size =
        QSizeF(image.size()) * std::min({largestScale, room / image.width(), 700.0 / image.height()});
    return QString("<img width=%1 height=%2 alt='%3' src='data:image/png;base64,%4'>")
        .arg(qRound(size.width()))
        .arg(qRound(size.height()))
        .arg(description, QString::fromLatin1(png.data().toBase64()));
}

} // namespace coppice
