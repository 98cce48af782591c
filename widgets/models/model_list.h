#pragma once

#include <QListWidget>

namespace coppice {

struct ModelEntry {
    QString title;
    QString score;
    QString detail;
    QString warning; ///< Shown in place of the detail.
    QString tip;
};

/// The runs so far, two lines each.
class ModelList : public QListWidget {
    Q_OBJECT

public:
    explicit ModelList(QWidget *parent = nullptr);

    /// Emits no signal.
    void setEntries(const std::vector<ModelEntry> &entries, int current);

protected:
    void paintEvent(QPaintEvent *event) override;
};

} // namespace coppice
