#pragma once

#include <QWidget>

class QTextBrowser;

namespace coppice {

/// Shows the pages under ":/docs", and follows the links between them.
class ManualWindow : public QWidget {
    Q_OBJECT

public:
    explicit ManualWindow(QWidget *parent);

    void showPage(const QString &fileName);

private:
    QTextBrowser *m_browser;
};

} // namespace coppice
