package leafveil.desktop.work;

import static leafveil.desktop.kit.Messages.text;

import java.io.IOException;
import java.nio.file.Path;
import leafveil.desktop.kit.JobBar;
import leafveil.sdk.inference.PrivateClassifier;

/** The kinds of long job that several pages run. */
public final class Jobs {
    /** Writes a file, off the UI thread. */
    public interface Export {
        void to(Path file, JobBar.Job job) throws IOException;
    }

    private Jobs() {}

    /** Opens a job's own connection, which retries on a busy server, and closes when the job is cancelled. */
    public static PrivateClassifier connect(Host host, String model, boolean withTickets, JobBar.Job job)
            throws IOException {
        PrivateClassifier classifier = host.open(model, withTickets)
                .retrying(refusal -> job.waiting(text("error." + refusal.code().name())));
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
