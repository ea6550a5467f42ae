package leafveil.models.families;

import java.util.List;
import leafveil.models.compiler.FloatNetwork;
import leafveil.models.compiler.Layer;
import leafveil.models.compiler.Window;

/**
 * ResNet-18: a stem and four stages of two basic blocks.
 *
 * @param channels of the first stage; the original has 64
 */
public record ResNet(int channels, int stemStride) implements Architecture {
    private static final int BLOCKS = 8;

    public ResNet {
        ArchitectureSyntax.within("ResNet's channels", channels, 1, 64);
        ArchitectureSyntax.within("the stem's stride", stemStride, 1, 2);
    }

    static ResNet parse(ArchitectureLines lines) {
        return new ResNet(lines.number("channels"), lines.number("stem-stride"));
    }

    @Override
    public Family family() {
        return Family.RESNET;
    }

    @Override
    public List<String> lines() {
        return List.of("channels " + channels, "stem-stride " + stemStride);
    }

    @Override
    public int addTo(FloatNetwork network) {
        int last = network.add(
                new Layer.Relu(network.addNormalised(FloatNetwork.INPUT, channels, Window.square(3, stemStride))));
        for (int block = 0; block < BLOCKS; block++) {
            int width = channels << (block / 2);
            int stride = block > 0 && block % 2 == 0 ? 2 : 1;
            int inner = network.add(new Layer.Relu(network.addNormalised(last, width, Window.square(3, stride))));
            int residual = network.addNormalised(inner, width, Window.square(3, 1));
            int shortcut = stride == 1 ? last : network.addNormalised(last, width, Window.square(1, stride));
            last = network.add(new Layer.Relu(network.add(new Layer.Sum(residual, shortcut))));
        }
        return last;
    }
}
