package leafveil.protocol.delphi.circuits;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.io.function.IOFunction;

/**
 * One party's offline phase, as the online phase consumes it: stage by stage, and chunk by chunk. It either runs as
 * it is asked, which streams the protocol, or replays the results of a finished run, as from a ticket.
 *
 * @param <T> what the party keeps of a chunk's circuit
 */
public interface OfflinePhase<T> {
    /** Does a stage's linear work, and returns what prepares each of its chunks. */
    IOFunction<Chunk, T> stage(int stage) throws IOException;

    /** Runs the whole phase now. */
    default List<T> finish(Schedule schedule) throws IOException {
        List<T> prepared = new ArrayList<>();
        for (int stage = 0; stage < schedule.stageCount(); stage++) {
            prepared.addAll(schedule.forEachChunk(stage, stage(stage)));
        }
        return prepared;
    }

    static <T> OfflinePhase<T> replaying(List<T> prepared) {
        Iterator<T> next = prepared.iterator();
        return _ -> _ -> next.next();
    }
}
