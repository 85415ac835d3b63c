#include "gui/pdf/pdf_report.h"

#include "gui/pdf/typesetter.h"
#include "gui/pdf/wrapped_text.h"
#include "gui/style/theme.h"
#include "report/sections/comparison_report.h"
#include "report/sections/run_report.h"
#include "system/files/atomic_file.h"
#include "system/files/utf8_path.h"
#include "text/inert_text.h"

#include <QBuffer>
#include <QImage>
#include <QLocale>
#include <QPainter>
#include <QPdfWriter>
#include <QTimer>

namespace clgauge::gui {
namespace {

/// In the pixels that text and plots are laid out in. On A4, body text comes out at 8 points.
constexpr double printedWidth = 830;
constexpr double pageFootHeight = 30;

/// The pages of one document, which are drawn one at a time.
class PdfPages {
public:
    explicit PdfPages(doc::Document document) : document_(std::move(document)), writer_(&file_) {
        file_.open(QIODevice::WriteOnly);
        writer_.setTitle(toQt(inertLine(document_.title)));
        writer_.setCreator("clgauge");
        // At the resolution of an image, fonts come out the size that the plots are laid out for.
        writer_.setResolution(QImage(1, 1, QImage::Format_RGB32).logicalDpiY());
        const bool letter = QLocale().measurementSystem() == QLocale::ImperialUSSystem;
        writer_.setPageSize(QPageSize(letter ? QPageSize::Letter : QPageSize::A4));
        writer_.setPageMargins({15, 15, 15, 11}, QPageLayout::Millimeter);
        scale_ = writer_.width() / printedWidth;
        height_ = writer_.height() / scale_ - pageFootHeight;
        strips_ = typeset(document_, {printedWidth, height_});
        pages_ = paginate(strips_, height_);
        painter_.begin(&writer_);
    }

    /// False once it has drawn the last.
    bool drawNext() {
        if (drawn_ > 0)
            writer_.newPage();
        double top = 0;
        for (const std::size_t index : pages_.at(drawn_)) {
            if (strips_[index].paint)
                paintAt(top, strips_[index].paint);
            top += strips_[index].height;
        }
        ++drawn_;
        paintAt(height_ + pageFootHeight / 2, [this](QPainter& painter) {
            constexpr TextStyle style{.size = 10, .muted = true};
            constexpr double numberWidth = 90;
            WrappedText(doc::words(inertLine(document_.subject)), style, printedWidth - 2 * numberWidth)
                .paintLine(painter, 0, {});
            WrappedText(doc::words("Page " + std::to_string(drawn_) + " of " + std::to_string(pages_.size())),
                        style, numberWidth)
                .paintLine(painter, 0, {printedWidth - numberWidth + 20, 0});
        });
        return drawn_ < pages_.size();
    }

    std::string finish() {
        painter_.end();
        return file_.data().toStdString();
    }

private:
    void paintAt(double top, const std::function<void(QPainter&)>& paint) {
        painter_.save();
        painter_.scale(scale_, scale_);
        painter_.translate(0, top);
        paint(painter_);
        painter_.restore();
    }

    doc::Document document_;
    QBuffer file_;
    QPdfWriter writer_;
    QPainter painter_;
    double scale_ = 1;
    double height_ = 0;
    std::vector<Strip> strips_;
    std::vector<std::vector<std::size_t>> pages_;
    std::size_t drawn_ = 0;
};

} // namespace

void savePages(std::function<doc::Document()> describe, const QString& path, QObject* owner, PdfDone done) {
    auto* timer = new QTimer(owner);
    auto step = [timer, describe = std::move(describe), file = pathFromUtf8(path.toStdString()),
                 done = std::move(done), pages = std::shared_ptr<PdfPages>()]() mutable {
        QString problem;
        try {
            const PaperColours light;
            if (!pages) {
                checkWritable(file);
                pages = std::make_shared<PdfPages>(describe());
                return;
            }
            if (pages->drawNext())
                return;
            writeAtomically(file, pages->finish());
        } catch (const std::exception& error) {
            problem = toQt(error.what());
        }
        pages.reset();
        timer->stop();
        timer->deleteLater();
        done(problem);
    };
    QObject::connect(timer, &QTimer::timeout, timer, std::move(step));
    timer->start(0);
}

void savePdf(std::shared_ptr<const Run> run, const QString& path, QObject* owner, PdfDone done,
             Disclosure disclosure) {
    savePages(
        [run = std::move(run), disclosure]() mutable {
            run = std::make_shared<const Run>(shareable(*run, disclosure));
            return doc::runReport(*run, doc::Medium::Paper);
        },
        path, owner, std::move(done));
}

void savePdf(const Comparison& comparison, Shown shown, const QString& path, QObject* owner, PdfDone done,
             Disclosure disclosure) {
    savePages(
        [kept = comparison, shown, disclosure]() mutable {
            kept = shareable(kept, disclosure);
            return doc::comparisonReport(kept, shown, doc::Medium::Paper);
        },
        path, owner, std::move(done));
}

} // namespace clgauge::gui
