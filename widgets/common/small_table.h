#pragma once

#include <QString>
#include <QStringList>
#include <QTreeWidget>
#include <QWidget>

namespace coppice {

/// A few lines of text and figures in a side panel. It is as tall as its lines, up to a limit.
class SmallTable : public QTreeWidget {
    Q_OBJECT

public:
    SmallTable(const QString &objectName, const QString &name, int mostLines, QWidget *parent = nullptr);

    /// The first column takes the spare room, and the others are set to the right. Hides itself without
    /// lines.
    void setLines(const QStringList &heading, const std::vector<QStringList> &lines);

    /// -1 for none.
    int currentLine() const { return indexOfTopLevelItem(currentItem()); }

signals:
    /// By a click or by Enter.
    void lineChosen(int line);

private:
    int m_mostLines;
};

} // namespace coppice
