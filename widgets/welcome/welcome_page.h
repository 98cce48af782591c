#pragma once

#include <QScrollArea>

class QVBoxLayout;

namespace coppice {

struct SampleCard {
    QString reference;
    QString title;
    QString description;
};

/// The first screen: Open, the recent files, the samples and the lessons.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    WelcomePage(const std::vector<SampleCard> &samples, const std::vector<SampleCard> &lessons,
                QWidget *parent = nullptr);

    /// A button for the action. The first is the main one.
    void addStart(QAction *action);
    void setRecentFiles(const QStringList &paths);

signals:
    /// A sample's reference or a file's path.
    void chosen(const QString &reference);

private:
    QWidget *createIntroduction();
    QWidget *createGallery(const QString &heading, const std::vector<SampleCard> &cards, int columns);

    QVBoxLayout *m_starts;
    QVBoxLayout *m_recent;
};

} // namespace coppice
