#pragma once

#include <QDockWidget>

class QLabel;

namespace coppice {

/// A side panel with a plain heading. It tells when the user closes it, as against when it is hidden for
/// them.
class Dock : public QDockWidget {
    Q_OBJECT

public:
    /// `size` is what it takes in a fresh layout.
    Dock(const QString &objectName, const QString &title, QWidget *content, QSize size);

    /// Its entry in a menu keeps the title.
    void setHeading(const QString &heading);

    QSize sizeHint() const override { return m_size; }

signals:
    void toggledByUser(bool shown);

private:
    QLabel *m_heading;
    QSize m_size;
};

} // namespace coppice
