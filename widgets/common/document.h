#pragma once

#include <QByteArray>
#include <QFont>
#include <QImage>
#include <QString>

namespace coppice {

/// A page of rich text, as the contents of a file of the kind that the suffix names: "pdf" or "html". The
/// title is rich text too. In a PDF, what follows a third-level heading stays with it. Work for a worker.
QByteArray documentContents(const QString &title, const QString &body, const QFont &font,
                            const QString &suffix);

/// A picture that travels inside the page, as large as fits.
QString imageHtml(const QImage &image, double largestScale, double room, const QString &description);

} // namespace coppice
