package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.client.PrivateClassifier;
import leafveil.desktop.kit.JobBar;

/** The kinds of long job that several pages run. */
public final class Jobs {
    /** Writes a file, off the UI thread. */
    public interface Export {
        void to(Path file, JobBar.Job job) throws IOException;
    }

    private Jobs() {}

    /** A job's own connection. Cancelling the job hangs up, and it waits out a server that is busy or finds it too fast. */
    public static PrivateClassifier connect(Host host, String model, boolean withTickets, JobBar.Job job)
            throws IOException {
        PrivateClassifier classifier = host.open(model, withTickets)
                .patient(refusal ->
                        job.waiting(text("trouble." + refusal.trouble().name())));
        job.onCancel(classifier::close);
        return classifier;
    }

    /** Writes the file that the user chose, and says where it went. */
    public static void export(JobBar bar, Path file, Export export) {
        bar.start(
                text("export.writing"),
                job -> {
                    export.to(file, job);
                    return file;
                },
                written -> text("export.done", written));
    }
}
