package leafveil.protocol.delphi.server;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import leafveil.crypto.BitReader;
import leafveil.crypto.Bits;
import leafveil.crypto.Mersenne61;
import leafveil.crypto.Seed;
import leafveil.crypto.garbling.Garbler;
import leafveil.crypto.garbling.InputBinding;
import leafveil.protocol.api.ClientAccount;
import leafveil.protocol.api.Pipeline;
import leafveil.protocol.api.channel.Channel;
import leafveil.protocol.api.channel.ProtocolStep;
import leafveil.protocol.api.session.Request;
import leafveil.protocol.delphi.Shares;
import leafveil.protocol.delphi.circuits.Chunk;
import leafveil.protocol.delphi.circuits.InputSlice;

/**
 * The garbler. Offline, it garbles, which fixes its share of the outputs and of the check. Online, it sends the labels of
 * its inputs, and opens the answer only to a client that passes the {@link LinearCheck}.
 */
final class GarbledServer implements ServerBackend {
    private final Channel channel;
    private final DelphiServerProtocol model;
    private final ClientAccount account;
    private long checkShare;

    GarbledServer(Channel channel, DelphiServerProtocol model, ClientAccount account) {
        this.channel = channel;
        this.model = model;
        this.account = account;
    }

    @Override
    public byte[] prepare(ServerOt ot, Chunk chunk) throws IOException {
        LinearCheck check = model.check();
        List<Chunk> slices = chunk.garbledSlices();
        channel.begin(ProtocolStep.TRANSFER, chunk.layer());
        List<InputBinding.Bound> input = chunk.batch().opens() ? bindInput(ot, check) : List.of();
        Iterator<List<long[]>> clientLabels = ot.transfer(
                        chunk.batch().circuit().inputBits(),
                        slices.stream().map(slice -> slice.batch().lanes()).toList())
                .iterator();

        channel.begin(ProtocolStep.GARBLE, chunk.layer());
        Seed labelSeed = Seed.fresh();
        List<int[]> shares = new ArrayList<>();
        LongStream.Builder checks = LongStream.builder().add(chunk.batch().opens() ? check.constant() : 0);
        input.forEach(bound -> checks.add(bound.check()));
        var garblings = new Pipeline<Garbler.Garbled>(garbled -> {
            channel.send(garbled.message());
            shares.add(garbled.shares());
            checks.add(garbled.check());
        });
        for (Chunk slice : slices) {
            List<long[]> labels = clientLabels.next();
            garblings.add(() -> Garbler.garble(
                    slice.batch(), ot.delta(), labelSeed.child(slice.first()).bytes(), labels, check.factorsOf(slice)));
        }
        garblings.finish();
        long[] inputChanges = input.stream()
                .flatMapToLong(bound -> Arrays.stream(bound.changes()))
                .toArray();
        return new GarblerSecrets(
                        ot.delta(),
                        labelSeed,
                        checks.build().reduce(0, Mersenne61::add),
                        Shares.joined(shares),
                        inputChanges)
                .encode(chunk.batch());
    }

    private List<InputBinding.Bound> bindInput(ServerOt ot, LinearCheck check) throws IOException {
        List<InputBinding.Bound> bound = new ArrayList<>();
        for (List<InputSlice> group : InputSlice.groupsOf(model.spec().input().size())) {
            Iterator<List<long[]>> labels = ot.transfer(
                            Byte.SIZE, group.stream().map(InputSlice::lanes).toList())
                    .iterator();
            for (InputSlice slice : group) {
                InputBinding.Bound next = InputBinding.garble(ot.delta(), labels.next(), check.factorsOf(slice));
                channel.send(next.message());
                bound.add(new InputBinding.Bound(new byte[0], next.check(), next.changes()));
            }
        }
        return bound;
    }

    @Override
    public int[] evaluate(Chunk chunk, byte[] kept, long[] share) throws IOException {
        GarblerSecrets secrets = GarblerSecrets.decode(kept, chunk.batch());
        channel.begin(ProtocolStep.EVALUATE, chunk.layer());
        for (Chunk slice : chunk.garbledSlices()) {
            channel.send(Garbler.encode(
                    slice.batch(),
                    secrets.delta(),
                    secrets.labelSeed().child(slice.first()).bytes(),
                    slice.inputsIn(share)));
        }
        checkShare = Mersenne61.add(checkShare, secrets.check());
        if (chunk.batch().opens()) {
            requireCheck(secrets.inputChanges());
            channel.sendValues(secrets.shares(), 1);
        }
        return secrets.shares();
    }

    private void requireCheck(long[] inputChanges) throws IOException {
        var flips = new BitReader(channel.receive(Bits.packedBytes(inputChanges.length, 1)));
        long own = Mersenne61.add(checkShare, InputBinding.garblerShare(inputChanges, flips));
        account.recordCheck(Bits.word(channel.receive(Long.BYTES), 0) == Mersenne61.subtract(0, own));
        Request.accept(channel);
    }
}
